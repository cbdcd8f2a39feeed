import { Ban, Check, CirclePause, CircleStop, Clock, type LucideIcon, Play, X } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { isOpen, type Run, type RunState } from '../../shared/api/runs';
import { CopyButton } from '../agents/copy-button';
import { useCommand, useQuery } from '../hub';
import { Badge, Button, formatDuration, Section, Select, Time, type Tone } from '../ui';
import { RunOutput } from './run-output';

const LOOKS: Record<RunState, { tone: Tone; icon: LucideIcon }> = {
  waiting: { tone: 'neutral', icon: Clock },
  running: { tone: 'accent', icon: Play },
  succeeded: { tone: 'ok', icon: Check },
  failed: { tone: 'danger', icon: X },
  cancelled: { tone: 'neutral', icon: Ban },
  interrupted: { tone: 'warn', icon: CirclePause },
};

function Controls({ run: { task, bound, runtime } }: { run: Run }): ReactNode {
  const { t } = useTranslation();
  const update = useCommand('task.update', { toast: true });
  const finalize = useCommand('runs.finalize', { toast: true });
  if (runtime === 'terminal') return null;
  if (!bound) {
    return (
      <Button
        size="sm"
        icon={CircleStop}
        busy={update.pending}
        onClick={() => update.run({ task, status: 'cancelled' })}
      >
        {t('runs.cancel')}
      </Button>
    );
  }
  return (
    <>
      <Button size="sm" icon={Check} onClick={() => finalize.run({ task, exitCode: 0 })}>
        {t('runs.succeeded')}
      </Button>
      <Button size="sm" icon={X} onClick={() => finalize.run({ task, exitCode: 1, text: t('runs.failedByHand') })}>
        {t('runs.failed')}
      </Button>
    </>
  );
}

function Facts({ run }: { run: Run }): ReactNode {
  const { t } = useTranslation();
  const { id, state, runtime, bound, pid, exitCode, durationMs, startedAt } = run;
  const attach = state === 'running' ? run.attach : null;
  const facts = { command: run.command, cwd: run.cwd, ref: runtime === 'tmux' && !bound ? null : run.ref, attach };
  const summary = [
    id,
    t(`runs.runtime.${runtime}`),
    bound && t('runs.bound'),
    state === 'running' && pid && `pid ${pid}`,
    exitCode !== null && t('runs.exitCode', { code: exitCode }),
    durationMs !== null && formatDuration(durationMs),
  ];
  return (
    <>
      <div className="flex flex-wrap items-center gap-2 text-xs text-muted">
        <Badge {...LOOKS[state]}>{t(`runs.state.${state}`)}</Badge>
        <span className="tabular-nums">
          {summary.filter(Boolean).join(' · ')}
          {state === 'running' && startedAt && (
            <>
              {` · ${t('runs.since')} `}
              <Time at={startedAt} />
            </>
          )}
        </span>
        {(state === 'interrupted' || state === 'cancelled') && <span className="text-faint">{run.result}</span>}
      </div>
      <dl className="grid grid-cols-[auto_1fr] items-baseline gap-x-3 gap-y-1 text-xs">
        {Object.entries(facts).map(
          ([name, value]) =>
            value && (
              <Fragment key={name}>
                <dt className="text-faint">{t(`runs.fact.${name}`)}</dt>
                <dd className="flex min-w-0 items-center gap-1">
                  <code title={value} className="line-clamp-3 font-mono wrap-anywhere">
                    {value}
                  </code>
                  {name === 'attach' && <CopyButton text={value} />}
                </dd>
              </Fragment>
            ),
        )}
      </dl>
    </>
  );
}

/** What a task is bound to, with its output live. Earlier runs can be picked. */
export function RunSection({ task }: { task: string }): ReactNode {
  const { t } = useTranslation();
  const { data: runs = [] } = useQuery('runs.list', { task });
  const [picked, setPicked] = useState<string>();
  const latest = runs.at(-1);
  const run = runs.find(({ id }) => id === picked) ?? latest;
  if (!run) return null;

  const options = runs.map(({ id, state }) => ({ value: id, label: `${id} · ${t(`runs.state.${state}`)}` })).reverse();
  const pick = (id: string): void => setPicked(id === latest?.id ? undefined : id);
  const actions = (
    <>
      {isOpen(run) && <Controls run={run} />}
      {runs.length > 1 && <Select aria-label={t('runs.which')} value={run.id} onChange={pick} options={options} />}
    </>
  );
  return (
    <section aria-label={t('runs.title')}>
      <Section title={t('runs.title')} actions={actions}>
        <Facts run={run} />
        {run.log && <RunOutput key={run.id} run={run} />}
      </Section>
    </section>
  );
}
