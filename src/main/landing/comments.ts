import type { LineComment } from '../../shared/api/landing';
import { HUMAN } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import { named } from '../../shared/text';
import { diffOf } from './diff';
import type { Parts } from './parts';

export function commentsOf({ store }: Parts, task: string): LineComment[] {
  return store
    .sql<LineComment>('SELECT id, path, line, text, sent FROM line_comments WHERE task = ? ORDER BY id')
    .all(task)
    .map((comment) => ({ ...comment, sent: Boolean(comment.sent) }));
}

/** A write: gives the unsent comments as a paragraph to add to a message, and marks them sent. */
export function takeComments(parts: Parts, task: string): string {
  const unsent = commentsOf(parts, task).filter(({ sent }) => !sent);
  if (unsent.length === 0) return '';
  parts.store.sql('UPDATE line_comments SET sent = 1 WHERE task = ?').run(task);
  const lines = unsent.map(({ path, line, text }) => `- ${path}:${line}: ${text}`);
  return `\n\nThe person's comments on the diff:\n${lines.join('\n')}`;
}

/** The path as the diff spells it, since the card shows a comment under that name alone. */
async function fileInDiff(parts: Parts, id: string, path: string): Promise<string> {
  const task = parts.tasks.get(id);
  const { files } = await diffOf(parts, task);
  const spellings = [path, parts.locks.inProject(path)];
  const file = files.find((name) => spellings.includes(name));
  if (file) return file;
  if (files.length === 0) throw new Refusal('not_found', `${task.id} has changed no file.`);
  throw new Refusal('not_found', `${path} is not in the diff of ${task.id}, which has ${named(files)}.`);
}

/** A comment goes out at once, except during review: then it goes with the person's decision. */
export function serveComments(parts: Parts): void {
  const { commands, store, config, bus, tasks } = parts;
  const mail = (id: string): void => {
    const { owner, title, status } = tasks.get(id);
    if (!owner || !config.findAgent(owner)) return;
    const comments = takeComments(parts, id);
    if (comments)
      bus.send({
        type: 'say',
        from: HUMAN,
        to: [owner],
        task: id,
        text: `About ${id} "${title}" (${status}).${comments}`,
      });
  };

  commands.write('landing.comment', {
    before: ({ task, path }) => fileInDiff(parts, task, path),
    run({ task, line, text }, _call, path) {
      const { id, status } = tasks.get(task);
      store.sql('INSERT INTO line_comments VALUES (NULL, ?, ?, ?, ?, 0)').run(id, path, line, text);
      store.emit('landing.commented', { task: id, path, line });
      if (status !== 'review') mail(id);
      return commentsOf(parts, id).at(-1) as LineComment;
    },
  });
  commands.write('landing.uncomment', ({ task, comment }) => {
    const { id } = tasks.get(task);
    const removed = store
      .sql<{ path: string; line: number }>(
        'DELETE FROM line_comments WHERE task = ? AND id = ? AND NOT sent RETURNING path, line',
      )
      .get(id, comment);
    if (!removed) throw new Refusal('not_found', `${id} has no unsent comment ${comment}.`);
    store.emit('landing.commented', { task: id, ...removed, removed: true });
    return null;
  });
  store.within('task.moved', ({ data }) => {
    if (data.to === 'done') mail(data.task);
  });
}
