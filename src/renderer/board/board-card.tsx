import { draggable } from '@atlaskit/pragmatic-drag-and-drop/adapter/element-adapter';
import { clsx } from 'clsx';
import { CalendarClock, CornerDownRight, Route, SquareTerminal } from 'lucide-react';
import { memo, type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type Card, hasEnded } from '../../shared/task';
import { openTask } from '../app/navigation';
import { AgentName, Badge, ProgressBar, Time, Tooltip, useAgentColor } from '../ui';
import { isSameCard } from './columns';
import { Badges, PriorityIcon, StatusIcon } from './marks';
import { DispatchButton, TaskMenu } from './task-actions';
import { remarkOf, wordRoute } from './wording';

function Chips({ task }: { task: Card }): ReactNode {
  const { t } = useTranslation();
  const { route, deadline, parent, runtime, status } = task;
  return (
    <div className="relative flex w-fit flex-wrap gap-1 empty:hidden">
      <Badges task={task} />
      {deadline && !hasEnded(status) && (
        <Badge icon={CalendarClock}>
          <Time at={deadline} />
        </Badge>
      )}
      {route && !hasEnded(status) && (
        <Tooltip content={wordRoute(t, route)}>
          <Badge icon={Route}>{route.rule === null ? t('board.noRuleShort') : route.keyword}</Badge>
        </Tooltip>
      )}
      {parent && <Badge icon={CornerDownRight}>{parent}</Badge>}
      {runtime !== 'terminal' && <Badge icon={SquareTerminal}>{t(`runs.runtime.${runtime}`)}</Badge>}
    </div>
  );
}

function CardFace({ task }: { task: Card }): ReactNode {
  const { t } = useTranslation();
  const element = useRef<HTMLLIElement>(null);
  const [dragging, setDragging] = useState(false);
  // Hundreds of menus are slow to build, so a card gets its own when it is first pointed at.
  const [noticed, setNoticed] = useState(false);
  const color = useAgentColor()(task.owner);
  const getInitialData = useEffectEvent(() => ({ task }));
  useEffect(() => {
    if (!element.current) return;
    return draggable({
      element: element.current,
      getInitialData: () => getInitialData(),
      onDragStart: () => setDragging(true),
      onDrop: () => setDragging(false),
    });
  }, []);
  const remark = remarkOf(t, task);
  return (
    <li
      ref={element}
      data-task={task.id}
      onPointerEnter={() => setNoticed(true)}
      className={clsx(
        'group relative flex shrink-0 flex-col gap-1 rounded-lg border bg-raised px-2.5 pt-1 pb-2 shadow-xs outline-accent -outline-offset-1 [contain-intrinsic-size:auto_72px] [content-visibility:auto] hover:border-line-strong has-[[data-open]:focus-visible]:outline-2',
        dragging && 'opacity-40',
      )}
    >
      <div className="flex h-6 items-center gap-1.5 text-xs text-faint">
        {hasEnded(task.status) && <StatusIcon status={task.status} />}
        <span className="truncate tabular-nums">{task.id}</span>
        <PriorityIcon priority={task.priority} />
        <span className="flex-1" />
        {noticed && (
          <TaskMenu
            task={task}
            tabIndex={-1}
            className="relative z-1 opacity-0 group-hover:opacity-100 aria-expanded:opacity-100"
          />
        )}
        {task.owner && <AgentName name={task.owner} className="max-w-2/3 shrink-0 text-muted" />}
      </div>
      <button
        type="button"
        data-open
        onClick={() => openTask(task.id)}
        className={clsx(
          'text-left font-medium wrap-anywhere outline-none after:absolute after:inset-0',
          task.status === 'cancelled' && 'text-faint line-through',
        )}
      >
        <span className="line-clamp-3">{task.title}</span>
      </button>
      {remark && <p className="line-clamp-2 text-xs wrap-anywhere text-muted">{remark}</p>}
      <div className="flex items-end justify-between gap-2 not-has-[button,span]:hidden">
        <Chips task={task} />
        {task.status !== 'cancelled' && <DispatchButton task={task} className="relative ml-auto" />}
      </div>
      {task.status === 'doing' && (
        <div className="flex items-center gap-2 text-2xs text-faint tabular-nums">
          <ProgressBar percent={task.percent} label={t('board.progress')} color={color} />
          {task.percent}%
        </div>
      )}
    </li>
  );
}

export const BoardCard = memo(CardFace, isSameCard);
