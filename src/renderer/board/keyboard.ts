import { type RefObject, useEffect, useEffectEvent, useRef } from 'react';
import type { Card } from '../../shared/task';
import { COLUMNS, type Column } from './columns';
import { canDispatch, moveCard } from './moves';
import { showDialog } from './state';

const STEPS: Record<string, [across: number, down: number]> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, -1],
  arrowdown: [0, 1],
  h: [-1, 0],
  l: [1, 0],
  k: [0, -1],
  j: [0, 1],
};

export const SEARCH_ID = 'board-search';

const idAt = (element: Element | null): string | undefined =>
  element?.closest<HTMLElement>('[data-task]')?.dataset.task;

/** The card one step away. Empty columns are passed over. */
function neighbour(columns: readonly Column[], from: Card, [across, down]: [number, number]): Card | undefined {
  const filled = columns.filter(({ cards }) => cards.length > 0);
  const column = filled.findIndex(({ cards }) => cards.includes(from));
  const row = filled[column]?.cards.indexOf(from) ?? 0;
  const cards = filled[column + across]?.cards ?? [];
  return cards[Math.min(row + down, cards.length - 1)];
}

/** Arrows or h j k l go from card to card, and with Shift take the card along. Give the result to the columns' parent. */
export function useBoardKeys(columns: readonly Column[]): RefObject<HTMLDivElement | null> {
  const root = useRef<HTMLDivElement>(null);
  const focus = (id = ''): void =>
    root.current?.querySelector<HTMLElement>(`[data-task="${CSS.escape(id)}"] [data-open]`)?.focus();

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as HTMLElement;
    if (event.metaKey || event.ctrlKey || event.altKey || event.isComposing) return;
    if (target.closest('input, textarea, select, [role=dialog], [role=menu], [role=group], [role=radiogroup]')) return;
    const all = columns.flatMap(({ cards }) => cards);
    const task = all.find(({ id }) => id === idAt(target));
    const key = event.key.toLowerCase();
    const step = STEPS[key];
    if (key === '/') document.getElementById(SEARCH_ID)?.focus();
    else if (step && !task) focus(all[0]?.id);
    else if (!task) return;
    else if (step && event.shiftKey) {
      const to = COLUMNS[columns.findIndex(({ cards }) => cards.includes(task)) + step[0]];
      if (to) moveCard(task, to);
    } else if (step) focus(neighbour(columns, task, step)?.id);
    else if (key === 'd' && canDispatch(task)) moveCard(task, 'doing');
    else if (key === 'e') showDialog({ kind: 'edit', task });
    else return;
    event.preventDefault();
  });
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);

  // A card that changes column is drawn anew, which would drop the focus that it had before this render.
  const focused = idAt(document.activeElement);
  useEffect(() => {
    if (focused && document.activeElement === document.body) focus(focused);
  });
  return root;
}
