import { dropTargetForElements } from '@atlaskit/pragmatic-drag-and-drop/adapter/element-adapter';
import { clsx } from 'clsx';
import { type ReactNode, useDeferredValue, useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Card } from '../../shared/task';
import { Button, Kbd } from '../ui';
import { BoardCard } from './board-card';
import type { Column } from './columns';
import { useBoardKeys } from './keyboard';
import { StatusIcon } from './marks';
import { moveCard, moveTo } from './moves';

const KEY_HINTS = {
  go: '↑ ↓ ← →',
  move: 'Shift ← →',
  open: 'Enter',
  dispatch: 'D',
  edit: 'E',
  create: 'C',
  search: '/',
};

/** As many as fill a column are drawn first, and the others straight after. */
const CARDS_IN_SIGHT = 12;

function BoardColumn({ column: { id, cards, count }, onMore }: { column: Column; onMore(): void }): ReactNode {
  const { t } = useTranslation();
  const element = useRef<HTMLElement>(null);
  const [hovering, setHovering] = useState<Card>();
  const drawn = useDeferredValue(Infinity, CARDS_IN_SIGHT);
  useEffect(() => {
    if (!element.current) return;
    return dropTargetForElements({
      element: element.current,
      canDrop: ({ source }) => source.data.task !== undefined && moveTo(source.data.task as Card, id) !== undefined,
      onDragEnter: ({ source }) => setHovering(source.data.task as Card),
      onDragLeave: () => setHovering(undefined),
      onDrop({ source }) {
        setHovering(undefined);
        moveCard(source.data.task as Card, id);
      },
    });
  }, [id]);
  return (
    <section
      ref={element}
      aria-label={t(`board.status.${id}`)}
      className={clsx(
        'flex min-h-0 min-w-0 flex-col rounded-lg',
        hovering ? 'bg-accent-soft ring-1 ring-accent' : 'bg-canvas',
      )}
    >
      <div className="flex h-9 shrink-0 items-center gap-2 px-3">
        <StatusIcon status={id} />
        <h2 className="shrink-0 font-medium">{t(`board.status.${id}`)}</h2>
        <span className="text-faint tabular-nums">{count.toLocaleString()}</span>
        {hovering && (
          <span className="ml-auto truncate text-xs font-medium text-accent">
            {t(`board.move.${moveTo(hovering, id)}`)}
          </span>
        )}
      </div>
      <div className="flex min-h-0 flex-1 flex-col gap-1.5 overflow-y-auto px-1.5 pb-1.5">
        {count === 0 && <p className="px-1.5 text-xs text-faint">{t(`board.emptyColumn.${id}`)}</p>}
        <ul className="flex flex-col gap-1.5">
          {cards.slice(0, drawn).map((task) => (
            <BoardCard key={task.id} task={task} />
          ))}
        </ul>
        {count > cards.length && (
          <Button variant="ghost" onClick={onMore}>
            {t('board.showMore')}
          </Button>
        )}
      </div>
    </section>
  );
}

export function BoardColumns({ columns, onMore }: { columns: readonly Column[]; onMore(): void }): ReactNode {
  const { t } = useTranslation();
  const root = useBoardKeys(columns);
  return (
    <>
      <div ref={root} className="grid min-h-0 min-w-4xl flex-1 grid-cols-4 gap-2 px-3 pt-3">
        {columns.map((column) => (
          <BoardColumn key={column.id} column={column} onMore={onMore} />
        ))}
      </div>
      <div className="flex h-8 shrink-0 items-center gap-4 px-4 text-2xs text-faint">
        {Object.entries(KEY_HINTS).map(([name, keys]) => (
          <span key={name} className="flex items-center gap-1.5 whitespace-nowrap">
            <Kbd>{keys}</Kbd>
            {t(`board.key.${name}`)}
          </span>
        ))}
      </div>
    </>
  );
}
