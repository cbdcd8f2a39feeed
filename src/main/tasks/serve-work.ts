import type { Details } from '../../shared/api/task-fields';
import { HUMAN } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import { hasEnded, statusInWords, type TaskRecord } from '../../shared/task';
import { oneLine } from '../../shared/text';
import { waitFor } from '../store/wait-for';
import type { Board } from './board';
import { briefing } from './briefing';
import { claim } from './claim';
import { create, edit } from './create';
import { dispatch } from './dispatch';
import { notify } from './interface-changes';
import { needsOf } from './needs';
import { approve, fail, progress, reportDone } from './report';
import { directs, requireDirection, requireOwner } from './rights';
import { split } from './subtasks';
import { toCard, toTask } from './views';

function titleFor({ brief, successCriteria, files }: Details, fallback: string): string {
  return oneLine(brief || successCriteria || (files?.length ? `Work on ${files.join(', ')}` : fallback));
}

function serveHandingOut(board: Board): void {
  const { commands, records, config, bus, locks, store } = board;

  commands.write('task.assign', ({ to, task: id, text, title, ...given }, { caller, cwd }) => {
    requireDirection(board, 'assign', caller.name, id);
    const details = { ...given, brief: given.brief ?? text };
    const task =
      id && records.find(id)
        ? edit(board, id, { ...details, title }, cwd)
        : create(board, { ...details, id, title: title ?? titleFor(details, id ?? `Work for ${to}`) }, cwd);
    return toTask(board, dispatch(board, task.id, { agent: to }));
  });

  commands.write('task.dispatch', {
    run({ task: id, title, agent, runtime, command, wait: _wait, timeout: _timeout, ...details }, { caller, cwd }) {
      requireDirection(board, 'assign', caller.name, id);
      if (command && caller.kind !== 'person' && caller.via !== HUMAN) {
        throw new Refusal(
          'forbidden',
          'Only the person may give --command, since it runs outside your own permissions.',
        );
      }
      if (!id && !title) throw new Refusal('invalid', 'Name a task (team dispatch T1), or give --title for a new one.');
      const task = id
        ? edit(board, id, { ...details, title }, cwd)
        : create(board, { ...details, title: title ?? '' }, cwd);
      return toTask(board, dispatch(board, task.id, { agent, runtime, command }));
    },
    after(task, { wait, timeout }, { signal, caller }) {
      if (!wait) return task;
      const message = (): string => {
        const { status, waiting } = toCard(board, records.get(task.id));
        return `${task.id} is still ${statusInWords(status)} after ${timeout} s${waiting ? ` (${waiting})` : ''}. It goes on without you.`;
      };
      return waitFor(board, {
        on: ['task.moved', 'task.flagged', 'task.dispatched', 'message.stored', 'attention.raised'],
        signal,
        timeout: { seconds: timeout, message, details: { task: task.id } },
        look() {
          const now = records.get(task.id);
          if (hasEnded(now.status)) return toTask(board, now);
          const needs = needsOf(board, now).map(({ data: _data, detail, ...item }) =>
            caller.kind === 'person' ? { ...item, detail } : { ...item, actions: [] },
          );
          return needs.length > 0 ? { ...toTask(board, now), needs } : undefined;
        },
      });
    },
  });

  commands.write('task.claim', ({ task: id }, { caller }) => {
    if (caller.kind === 'person') throw new Refusal('invalid', 'Only an agent can claim. Say which with --from AGENT.');
    const task = claim(board, caller.name, id);
    return { ...toTask(board, task), briefing: briefing(board, task) };
  });

  commands.write('task.split', ({ task, subtasks }, { caller, cwd }) => {
    const parent = records.get(task);
    if (config.current.topology === 'star') requireDirection(board, 'assign', caller.name, parent.id);
    if (!directs(board, caller.name)) requireOwner(parent, caller.name, 'split it');
    return split(board, task, subtasks, cwd).map((subtask) => toTask(board, subtask));
  });

  commands.write('task.review', ({ to, task: named, file: path, text }, { caller, cwd }) => {
    const file = path === undefined ? null : locks.normalize(path, cwd);
    const task = records.find(named) ?? create(board, { id: named, title: oneLine(`Review ${file ?? named}`) });
    const what = file ? `${file} for ${task.id}` : `${task.id} "${task.title}"`;
    const ask = `Review ${what}.${text ? `\n\n${text}` : ''}\n\nSend your findings with: team report --task ${task.id} --text …`;
    const {
      id,
      seq,
      to: reviewers,
    } = bus.send({ type: 'review', from: caller.name, to, task: task.id, text: ask, body: { file } });
    records.log(task.id, `Asked ${reviewers.join(', ')} to review ${file ?? 'it'}`);
    store.emit('task.review_requested', { task: task.id, message: id, reviewers, file });
    return { id, seq, task: task.id };
  });
}

function serveReports(board: Board): void {
  const { commands, records } = board;
  const owned = (id: string, caller: string, deed: string): TaskRecord => {
    const task = records.get(id);
    requireOwner(task, caller, deed);
    return task;
  };
  const ownedOrDirected = (id: string, caller: string, deed: string): TaskRecord =>
    directs(board, caller) ? records.get(id) : owned(id, caller, deed);

  commands.write('task.progress', ({ task, ...report }, { caller }) => {
    if (report.percent === undefined && !report.step) throw new Refusal('invalid', 'Give --percent, --step or both.');
    return toTask(board, progress(board, owned(task, caller.name, 'report progress on it').id, report));
  });
  commands.write('task.done', ({ task, text }, { caller }) => toTask(board, reportDone(board, task, caller, text)));
  commands.write('task.fail', ({ task, reason }, { caller }) =>
    toTask(board, fail(board, ownedOrDirected(task, caller.name, 'fail it').id, reason)),
  );
  commands.write('task.approve', ({ task }) => toTask(board, approve(board, task)));
  commands.write('task.notify', ({ task, text = '', ...change }, { caller }) => {
    const source = ownedOrDirected(task, caller.name, 'announce its changes').id;
    return notify(board, caller.name, { ...change, source, text });
  });
}

export function serveWork(board: Board): void {
  serveHandingOut(board);
  serveReports(board);
}
