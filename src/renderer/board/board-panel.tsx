import { ChevronRight, Plus, SquareKanban } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Card } from '../../shared/task';
import { navigate, openTask } from '../app/navigation';
import { useQuery } from '../hub';
import { AgentName, Button, EmptyState, ErrorNote, Loading } from '../ui';
import { type Column, columnsOf, isSameCard } from './columns';
import { Badges, PriorityIcon, StatusIcon } from './marks';
import { newTask } from './state';
import { DispatchButton } from './task-actions';
import { remarkOf } from './wording';

const MOST_ROWS = { open: 50, ended: 10 };

function RowFace({ task }: { task: Card }): ReactNode {
  const { t } = useTranslation();
  const remark = remarkOf(t, task);
  return (
    <li data-task={task.id} className="relative rounded-md px-2 py-1 hover:bg-hover">
      <div className="flex min-h-6 items-center gap-1.5">
        <StatusIcon status={task.status} />
        <button
          type="button"
          title={task.title}
          onClick={() => openTask(task.id)}
          className="truncate text-left after:absolute after:inset-0"
        >
          <span className="text-xs text-faint tabular-nums">{task.id}</span>{' '}
          <span className={task.status === 'cancelled' ? 'text-faint line-through' : undefined}>{task.title}</span>
        </button>
        <PriorityIcon priority={task.priority} />
        {task.status === 'doing' && <span className="ml-auto text-xs text-muted tabular-nums">{task.percent}%</span>}
      </div>
      <div className="flex items-center gap-1.5 pl-5 text-xs text-muted">
        <div className="flex min-w-0 flex-1 items-center gap-1.5 overflow-hidden">
          {task.owner ? (
            <AgentName name={task.owner} className="max-w-24 shrink-0" />
          ) : (
            <span className="shrink-0 text-faint">{t('board.unowned')}</span>
          )}
          <Badges task={task} />
          {remark && <span className="truncate">{remark}</span>}
        </div>
        {task.status !== 'cancelled' && <DispatchButton task={task} className="relative" />}
      </div>
    </li>
  );
}

const Row = memo(RowFace, isSameCard);

function Group({ column: { id, cards, count } }: { column: Column }): ReactNode {
  const { t } = useTranslation();
  const [open, setOpen] = useState(true);
  const shown = cards.slice(0, MOST_ROWS[id === 'done' ? 'ended' : 'open']);
  return (
    <section aria-label={t(`board.status.${id}`)}>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="group flex h-7 w-full items-center gap-1.5 rounded-md px-2 text-2xs font-semibold tracking-wide text-faint uppercase hover:text-fg"
      >
        <ChevronRight className="group-aria-expanded:rotate-90" />
        {t(`board.status.${id}`)} <span className="font-normal tabular-nums">{count.toLocaleString()}</span>
      </button>
      {open && (
        // A long backlog must not push the work in hand out of sight.
        <ul className={id === 'todo' ? 'max-h-[32vh] overflow-y-auto' : undefined}>
          {shown.map((task) => (
            <Row key={task.id} task={task} />
          ))}
        </ul>
      )}
      {open && count > shown.length && (
        <Button size="sm" variant="ghost" className="ml-5" onClick={() => navigate('board')}>
          {t('board.moreOnBoard', { count: count - shown.length })}
        </Button>
      )}
    </section>
  );
}

/** The board as one narrow list, for the Team view. */
export function BoardPanel(): ReactNode {
  const { t } = useTranslation();
  const { data, error } = useQuery('task.board', {});
  const columns = data && columnsOf(data);
  const empty = columns?.every(({ count }) => count === 0);
  return (
    <section aria-label={t('board.title')} className="flex min-h-0 flex-1 flex-col">
      <div className="flex h-[30px] shrink-0 items-center justify-between border-b bg-sunken pr-1 pl-3">
        <h2 className="font-semibold">{t('board.title')}</h2>
        <Button size="sm" variant="ghost" icon={Plus} onClick={newTask}>
          {t('board.newTask')}
        </Button>
      </div>
      <div className="min-h-0 flex-1 overflow-y-auto p-1">
        <ErrorNote error={error} />
        {!data && !error && <Loading />}
        {empty ? (
          <EmptyState icon={SquareKanban} title={t('board.empty')} hint={t('board.emptyHint')} />
        ) : (
          columns?.map((column) => <Group key={column.id} column={column} />)
        )}
      </div>
    </section>
  );
}
