import { type BoardView, type Card, hasEnded, STATUSES, type Task } from '../task';
import { table } from '../text';

function remark({ status, waiting, flags, unchecked, step, percent }: Card): string {
  if (hasEnded(status)) return unchecked ? 'unchecked' : '';
  const progress = status === 'doing' ? `${percent}% ${step ?? ''}`.trim() : '';
  return [flags.overdue && 'overdue', flags.stalled && 'stalled', waiting ?? progress].filter(Boolean).join(' · ');
}

export function printLine(task: Card): string {
  const name = task.title === task.id ? task.id : `${task.id} ${task.title}`;
  return [name, task.status, task.owner, remark(task)].filter(Boolean).join(' · ');
}

export function printList(tasks: readonly Card[]): string {
  if (tasks.length === 0) return 'No tasks.';
  return table([
    ['ID', 'STATUS', 'OWNER', 'TITLE', ''],
    ...tasks.map((task) => [task.id, task.status, task.owner, task.title, remark(task)]),
  ]);
}

const HEADINGS = {
  todo: 'To do',
  doing: 'Doing',
  review: 'Review',
  done: 'Done',
  failed: 'Failed',
  cancelled: 'Cancelled',
};

/** The sections of a board that are worth showing, each with its count. */
export function sectionsOf(board: BoardView): { heading: string; cards: Card[]; more: number }[] {
  return STATUSES.filter((status) => board.counts[status] > 0 || status === 'done' || !hasEnded(status)).map(
    (status) => ({
      heading: `${HEADINGS[status]} (${board.counts[status]})`,
      cards: board[status],
      more: board.counts[status] - board[status].length,
    }),
  );
}

export function printBoard(board: BoardView): string {
  return sectionsOf(board)
    .map(({ heading, cards, more }) => {
      const rows = table(cards.map((task) => ['', task.id, task.owner ?? '-', task.title, remark(task)]));
      return [heading, rows, more > 0 && `  and ${more} more; raise --pages to see them`].filter(Boolean).join('\n');
    })
    .join('\n\n');
}

export function describeRoute(route: NonNullable<Card['route']>): string {
  return route.rule === null
    ? 'no rule matched, so it went to the coordinator'
    : `rule ${route.rule} ("${route.keyword}" → ${route.to})`;
}

export function printTask(task: Task): string {
  const facts = Object.entries({
    priority: task.priority,
    routed: task.route && describeRoute(task.route),
    files: task.files.join(', '),
    'depends on': task.dependencies.join(', '),
    'part of': task.parent,
    uses: task.uses.join(', '),
    'done when': task.successCriteria,
    deadline: task.deadline && new Date(task.deadline).toLocaleString('sv'),
    runtime: task.runtime !== 'terminal' && task.runtime,
    model: task.model,
    conclusion: task.conclusion,
    outputs: task.outputs.join(', '),
  }).flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
  const log = task.logs.map(({ at, by, text }) => `${new Date(at).toLocaleString('sv')}  ${by}: ${text}`);
  return [printLine(task), task.brief, facts.join('\n'), log.join('\n')].filter(Boolean).join('\n\n');
}
