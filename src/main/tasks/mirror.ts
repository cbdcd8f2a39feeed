import { sectionsOf } from '../../shared/api/task-printing';
import type { Card } from '../../shared/task';
import { inert, oneLine } from '../../shared/text';
import type { Board } from './board';
import { boardView } from './views';

const plain = (text: string): string => inert(oneLine(text, 300)).replace(/[\\`*_[\]<>&~$]/g, '\\$&');

function toItem({ id, title, status, owner, priority, percent, flags, waiting }: Card): string {
  const facts = [
    owner && plain(owner),
    priority !== 'normal' && priority,
    status === 'doing' && `${percent}%`,
    flags.overdue && 'overdue',
    flags.stalled && 'stalled',
    waiting && plain(waiting),
  ].filter(Boolean);
  return [`- [${status === 'done' ? 'x' : ' '}] **${plain(id)}** ${plain(title)}`, ...facts].join(' · ');
}

export function mirrorBoard(board: Board): void {
  const on = ['task.', 'lock.', 'team.'];
  board.mirrors.keep('board.json', { on, render: () => `${JSON.stringify(boardView(board), null, 2)}\n` });
  board.mirrors.keep('queue.md', {
    on,
    render() {
      const sections = sectionsOf(boardView(board)).map(({ heading, cards, more }) =>
        [`## ${heading}`, '', ...cards.map(toItem), ...(more > 0 ? [`- and ${more} more`] : [])].join('\n').trimEnd(),
      );
      return `${['# Queue', 'A copy of the board. Edits here are overwritten: use `team task`.', ...sections].join('\n\n')}\n`;
    },
  });
}
