import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { PRIORITIES, type Task } from '../../shared/task';
import { formatDuration, Select, Time } from '../ui';
import { StatusName } from './marks';
import { change } from './moves';
import { OwnerSelect } from './owner-select';
import { wordRoute } from './wording';

function lines(items: readonly string[]): ReactNode {
  if (items.length === 0) return null;
  return items.map((item, index) => (
    <div key={index} className="pl-3 -indent-3 font-mono text-xs/5 break-all whitespace-pre-wrap">
      {item}
    </div>
  ));
}

/** The column of properties. Owner and priority change in place. */
export function TaskFacts({ task }: { task: Task }): ReactNode {
  const { t } = useTranslation();
  const { id, status, startedAt, endedAt } = task;
  const short = {
    status: <StatusName status={status} />,
    owner: (
      <OwnerSelect
        aria-label={t('board.field.owner')}
        className="w-full"
        none={t('board.nobody')}
        value={task.owner ?? ''}
        disabled={status === 'done'}
        onChange={(owner) => change({ task: id, owner })}
      />
    ),
    priority: (
      <Select
        aria-label={t('board.field.priority')}
        className="w-full"
        value={task.priority}
        onChange={(priority) => change({ task: id, priority })}
        options={PRIORITIES.map((value) => ({ value, label: t(`board.priority.${value}`) }))}
      />
    ),
    runtime: t(`runs.runtime.${task.runtime}`),
    model: task.model,
    deadline: task.deadline && <Time at={task.deadline} className={task.flags.overdue && 'text-danger'} />,
    created: <Time at={task.createdAt} />,
    started: startedAt && <Time at={startedAt} />,
    took: startedAt && endedAt && formatDuration(endedAt - startedAt),
  };
  const long = {
    route: task.route && wordRoute(t, task.route),
    command: lines(task.command ? [task.command] : []),
    files: lines(task.files),
    uses: lines(task.uses),
    outputs: lines(task.outputs),
  };
  const given = (facts: Record<string, ReactNode>): [string, ReactNode][] =>
    Object.entries(facts).filter(([, value]) => value);
  return (
    <dl className="flex min-h-0 flex-1 flex-col gap-1 overflow-y-auto border-l bg-sunken px-4 py-3">
      {given(short).map(([name, value]) => (
        <div key={name} className="flex min-h-7 shrink-0 items-center gap-2">
          <dt className="w-16 shrink-0 text-xs text-faint">{t(`board.field.${name}`)}</dt>
          <dd className="min-w-0 flex-1 wrap-anywhere">{value}</dd>
        </div>
      ))}
      {given(long).map(([name, value]) => (
        <div key={name} className="mt-2">
          <dt className="mb-0.5 text-xs text-faint">{t(`board.field.${name}`)}</dt>
          <dd className="wrap-anywhere">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
