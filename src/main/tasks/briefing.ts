import type { InterfaceChange, TaskRecord } from '../../shared/task';
import { named, paragraphs } from '../../shared/text';
import type { Board } from './board';
import { referencesFor } from './references';

/** What a task leaves to those who build on it: its conclusion and paths, never its transcript. */
export function resultOf({ id, title, status, owner, conclusion, outputs }: TaskRecord): string {
  const head = `- ${id} "${title}" (${owner ?? 'nobody'}, ${status})${conclusion ? `: ${conclusion}` : ''}`;
  return outputs.length > 0 ? `${head}\n  Output: ${named(outputs)}` : head;
}

export function describeChange(change: Omit<InterfaceChange, 'message'>): string {
  return `Interface change by ${change.source} (${change.changeType}): ${change.interface}${change.text ? `. ${change.text}` : ''}`;
}

/** All that an owner needs to start on a task. */
export function briefing(board: Board, task: TaskRecord): string {
  const { records, git } = board;
  const { id, title, brief, files, successCriteria, deadline, feedback, changes } = task;
  const results = [...task.dependencies.map((other) => records.get(other)), ...records.subtasksOf(id)].map(resultOf);
  return paragraphs(
    `Task ${id}: ${title}`,
    brief,
    [
      git.worktreeOf(task.owner) && `Work in ${git.folderOf(task.owner)}`,
      files.length > 0 && `Files locked for you: ${files.join(', ')}`,
      successCriteria && `Done when: ${successCriteria}`,
      deadline && `Deadline: ${deadline}`,
      ...changes.map(describeChange),
    ]
      .filter(Boolean)
      .join('\n'),
    results.length > 0 && `It builds on:\n${results.join('\n')}`,
    ...referencesFor(board, task),
    feedback && `It came back with this:\n${feedback}`,
    task.kind === 'work' &&
      `When ${id} is finished, report done with a short conclusion; if you cannot finish, report fail.`,
  );
}
