import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Task } from '../../shared/task';
import { openTask } from '../app/navigation';
import { useQuery } from '../hub';
import { AgentName, Section } from '../ui';
import { StatusIcon } from './marks';

function Link({ id }: { id: string }): ReactNode {
  const task = useQuery('task.show', { task: id }).data;
  return (
    <button
      type="button"
      onClick={() => openTask(id)}
      className="flex h-8 w-full items-center gap-2 px-2.5 text-left hover:bg-hover"
    >
      {task && <StatusIcon status={task.status} />}
      <span className="text-xs text-faint tabular-nums">{id}</span>
      <span className="min-w-0 flex-1 truncate">{task?.title}</span>
      {task?.owner && <AgentName name={task.owner} className="text-xs text-muted" />}
    </button>
  );
}

/** The tasks that this one is part of, waits for, is split into, and is needed by. */
export function Related({ task }: { task: Task }): ReactNode {
  const { t } = useTranslation();
  const subtasks = useQuery('task.list', { parent: task.id }).data ?? [];
  const waiting = useQuery('task.board', {}).data?.todo ?? [];
  const groups = {
    parent: task.parent ? [task.parent] : [],
    dependencies: task.dependencies,
    subtasks: subtasks.map(({ id }) => id),
    dependants: waiting.filter(({ dependencies }) => dependencies.includes(task.id)).map(({ id }) => id),
  };
  return Object.entries(groups).map(
    ([name, ids]) =>
      ids.length > 0 && (
        <Section key={name} title={t(`board.field.${name}`)}>
          <div className="divide-y overflow-hidden rounded-lg border">
            {ids.map((id) => (
              <Link key={id} id={id} />
            ))}
          </div>
        </Section>
      ),
  );
}
