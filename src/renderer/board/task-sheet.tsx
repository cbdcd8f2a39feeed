import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { isShell, type Task } from '../../shared/task';
import { Boundary } from '../app/boundary';
import { openTask } from '../app/navigation';
import { useQuery } from '../hub';
import { hubWords } from '../i18n/hub-words';
import { ProofSection } from '../proof/proof-section';
import { RunSection } from '../runs/run-section';
import { Button, ErrorNote, Loading, Markdown, Notice, ProgressBar, Section, Sheet, Tabs, useAgentColor } from '../ui';
import { CostSection } from '../usage/cost-section';
import { FLAG_LOOKS, flagsOf, StatusIcon } from './marks';
import { showDialog } from './state';
import { DispatchButton, TaskMenu } from './task-actions';
import { TaskFacts } from './task-facts';
import { Receipts, TaskLog } from './task-history';
import { Related } from './task-related';
import { wordFailure, wordWait } from './wording';

const TABS = ['overview', 'log', 'receipts'] as const;
const TEXTS = ['successCriteria', 'feedback', 'conclusion'] as const;
type Tab = (typeof TABS)[number];

function Standing({ task }: { task: Task }): ReactNode {
  const { t } = useTranslation();
  const color = useAgentColor()(task.owner);
  const waits = task.waits.filter(({ kind }) => kind !== 'flag' && kind !== 'interface');
  return (
    <div className="flex flex-col gap-1.5 empty:hidden">
      {flagsOf(task).map(([flag, reason]) => (
        <Notice key={flag} tone={FLAG_LOOKS[flag].tone}>
          <b className="font-semibold">{t(`board.flag.${flag}`)}</b> · {reason}
        </Notice>
      ))}
      {task.changes.map((change) => (
        <Notice key={`${change.message} ${change.interface}`} tone="warn">
          <b className="font-semibold">{t(`board.change.${change.changeType}`, { ...change })}</b>
          {change.text && ` · ${change.text}`}
          {`\n${t('board.change.pending', { owner: task.owner ?? t('board.itsOwner') })}`}
        </Notice>
      ))}
      {waits.map((wait) => (
        <Notice key={wait.text}>
          <p className="first-letter:uppercase">{wordWait(t, task, wait)}</p>
        </Notice>
      ))}
      {task.unchecked && <Notice tone="warn">{t('board.uncheckedHint')}</Notice>}
      {task.status === 'doing' && (
        <div className="flex flex-col gap-1.5 py-1">
          <div className="flex justify-between gap-3 text-xs text-muted">
            <span className="wrap-anywhere">{task.step ?? t('board.noStep')}</span>
            <span className="tabular-nums">{task.percent}%</span>
          </div>
          <ProgressBar percent={task.percent} label={t('board.progress')} color={color} />
        </div>
      )}
    </div>
  );
}

/** Feedback and a shell's conclusion hold commands and their output, which Markdown would change. */
function Words({ task, name }: { task: Task; name: (typeof TEXTS)[number] }): ReactNode {
  const text = task[name] ?? '';
  const isOutput = name === 'conclusion' && isShell(task.runtime);
  if (name !== 'feedback' && !isOutput) return <Markdown text={text} />;
  return (
    <p className="whitespace-pre-wrap wrap-anywhere [font-variant-ligatures:none]">
      {isOutput ? wordFailure(text) : hubWords(text)}
    </p>
  );
}

function Overview({ task }: { task: Task }): ReactNode {
  const { t } = useTranslation();
  // Until there is a diff to judge, the output of a background run is what the card is opened for.
  const isRunFirst = task.runtime !== 'terminal' && task.status !== 'review';
  return (
    <>
      <Standing task={task} />
      {(task.brief || task.status === 'todo') && (
        <Section title={t('board.field.brief')}>
          {task.brief ? <Markdown text={task.brief} /> : <p className="text-faint">{t('board.noBrief')}</p>}
        </Section>
      )}
      {TEXTS.map(
        (name) =>
          task[name] && (
            <Section key={name} title={t(`board.field.${name}`)}>
              <Words task={task} name={name} />
            </Section>
          ),
      )}
      <Related task={task} />
      {isRunFirst && <RunSection task={task.id} />}
      <ProofSection task={task.id} />
      {!isRunFirst && <RunSection task={task.id} />}
      <CostSection task={task.id} />
    </>
  );
}

function Body({ task }: { task: Task }): ReactNode {
  const { t } = useTranslation();
  const [tab, setTab] = useState<Tab>('overview');
  const mail = useQuery('message.list', { task: task.id });
  const counts = { overview: 0, log: task.logs.length, receipts: mail.data?.length };
  const options = TABS.map((value) => ({ value, label: t(`board.tab.${value}`), count: counts[value] }));
  return (
    <div className="-mx-5 -mt-1 -mb-4 flex min-h-0 flex-1">
      <div className="flex min-w-0 flex-1 flex-col">
        <Tabs<Tab> label={task.id} value={tab} onChange={setTab} options={options} listClassName="px-5">
          <div className="flex flex-col gap-4 px-5 py-4">
            <Boundary key={tab}>
              {tab === 'overview' && <Overview task={task} />}
              {tab === 'log' && <TaskLog task={task} />}
              {tab === 'receipts' && (mail.data ? <Receipts mail={mail.data} /> : <ErrorNote error={mail.error} />)}
            </Boundary>
          </div>
        </Tabs>
      </div>
      <div className="flex w-64 shrink-0 flex-col">
        <div className="flex h-9 shrink-0 items-start justify-end gap-1.5 border-b px-3 pt-0.5">
          <DispatchButton task={task} size="md" variant="primary" />
          <Button icon={Pencil} onClick={() => showDialog({ kind: 'edit', task })}>
            {t('board.edit')}
          </Button>
          <TaskMenu task={task} size="md" />
        </div>
        <TaskFacts task={task} />
      </div>
    </div>
  );
}

/** A task's card, opened. */
export function TaskSheet({ id }: { id: string }): ReactNode {
  const { data: task, error } = useQuery('task.show', { task: id });
  const title = (
    <span className="flex items-baseline gap-2">
      <span className="self-start pt-[3px]">{task && <StatusIcon status={task.status} />}</span>
      <span className="shrink-0 font-normal text-faint tabular-nums">{task?.id ?? id}</span> {task?.title}
    </span>
  );
  return (
    <Sheet wide title={title} onClose={() => openTask(undefined)}>
      {task ? <Body key={task.id} task={task} /> : <Loading error={error} />}
    </Sheet>
  );
}
