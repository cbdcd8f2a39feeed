import type { Parsed } from '../../shared/api';
import { HUMAN } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import { type Card, hasEnded, type TaskRecord, type TaskStatus } from '../../shared/task';
import type { Caller } from '../core/identity';
import type { Board } from './board';
import { claim } from './claim';
import { create, edit } from './create';
import { changeOwner, reassign, sendBack } from './dispatch';
import { markOverdue } from './heartbeat';
import { callOff, flag, move } from './move';
import { needsOf } from './needs';
import { fail, reportDone } from './report';
import { directs, requireDirection, requireEditable, requireOwner } from './rights';
import { boardView, list, toCard, toTask } from './views';

const SHOWN_LOGS = 1000;

function explain({ status, waiting, flags, owner, percent, step, conclusion, unchecked }: Card): string {
  if (hasEnded(status)) return `it has ended${unchecked ? ', unchecked' : ''}${conclusion ? `: ${conclusion}` : ''}`;
  const usual =
    status === 'review'
      ? 'waits for approval'
      : `${owner ?? 'nobody'} is working on it (${percent}%${step ? `, ${step}` : ''})`;
  return [waiting ?? usual, flags.overdue && `overdue: ${flags.overdue}`, flags.stalled && `stalled: ${flags.stalled}`]
    .filter(Boolean)
    .join('; ');
}

/** The person may set any status. An agent gets only the steps that its own reports could take, so no Done unproved. */
function setStatus(board: Board, task: TaskRecord, to: TaskStatus, who: Caller, reason?: string): void {
  const caller = who.name;
  const { id, status } = task;
  if (to === status) return;
  if (caller !== HUMAN) {
    if (to === 'doing') return void claim(board, caller, id);
    if (to === 'failed') return void fail(board, id, reason ?? `${caller} gave no reason`);
    if (to === 'review' || to === 'done') return void reportDone(board, id, who, reason);
    const allowed = directs(board, caller) ? status !== 'done' : to === 'todo' && status === 'doing';
    if (!allowed) {
      throw new Refusal(
        'forbidden',
        `${caller} cannot move ${id} from ${status} to ${to}. Ask ${HUMAN}, or report fail.`,
      );
    }
  }
  if (status === 'review' && to === 'doing' && task.owner && !task.command)
    return void sendBack(board, id, reason ?? 'It needs more work.');
  callOff(board, task, `was moved to ${to}`);
  move(board, id, to, { reason, unchecked: to === 'done' });
}

function update(board: Board, input: Parsed<'task.update'>, who: Caller, cwd?: string): void {
  const caller = who.name;
  const { records } = board;
  const { task: id, status, owner, log, ...fields } = input;
  const before = records.get(id);
  const claiming = status === 'doing' && !before.owner;
  if (!directs(board, caller) && !claiming) requireOwner(before, caller, 'change it');
  requireEditable(board, before, caller, input);
  if (owner !== undefined || fields.model !== undefined) requireDirection(board, 'assign', caller, before.id);
  edit(board, id, fields, cwd);
  for (const name of ['blocked', 'paused'] as const) {
    if (fields[name] !== undefined) flag(board, id, name, fields[name] || null);
  }
  if (owner) reassign(board, id, owner);
  if (owner === '') changeOwner(board, id, null);
  if (status) setStatus(board, records.get(id), status, who, log);
  if (log && (!status || status === before.status)) records.log(id, log);
}

/** Looking at the board, and changing its cards. */
export function serveBoard(board: Board): void {
  const { commands, records, config, clock } = board;

  commands.read('task.board', (filter) => boardView(board, filter));
  commands.read('task.list', (filter) => {
    const owner = filter.owner && (config.findAgent(filter.owner)?.name ?? filter.owner);
    return list(board, { ...filter, owner }).map((task) => toTask(board, task));
  });
  commands.read('task.show', ({ task }) => toTask(board, records.get(task), SHOWN_LOGS));
  commands.read('task.why', ({ task }) => {
    const card = toCard(board, records.get(task));
    // A cap, and what concerns the task alone, are among its waits already.
    const titles = needsOf(board, card).flatMap((item) =>
      card.waiting && (item.task === card.id || (item.kind === 'cap' && card.flags.paused)) ? [] : item.title,
    );
    const needs = titles.length > 0 && `needs the person (\`team needs\`): ${titles.join('; ')}`;
    const why = explain({ ...card, waiting: [card.waiting, needs].filter(Boolean).join('; ') || null });
    return { task: card.id, status: card.status, why, waits: card.waits, flags: card.flags };
  });

  commands.write('task.create', (draft, { caller, cwd }) => {
    if (draft.parent && !directs(board, caller.name)) requireOwner(records.get(draft.parent), caller.name, 'add to it');
    return toTask(board, create(board, draft, cwd));
  });
  commands.write('task.update', (input, { caller, cwd }) => {
    update(board, input, caller, cwd);
    return toTask(board, records.get(input.task));
  });
  commands.write('task.checkOverdue', ({ mark }) => {
    if (mark) markOverdue(board);
    return records.dueBy(clock.now()).map((task) => toTask(board, task));
  });
}
