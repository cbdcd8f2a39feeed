import type { Input } from '../../shared/api';
import type { Card, Priority } from '../../shared/task';

/** A task as its form holds it. */
export interface Draft {
  title: string;
  brief: string;
  owner: string;
  priority: Priority;
  files: string;
  dependencies: string;
  uses: string;
  successCriteria: string;
  deadline: string;
  model: string;
}

export function draftOf(task?: Card): Draft {
  return {
    title: task?.title ?? '',
    brief: task?.brief ?? '',
    owner: task?.owner ?? '',
    priority: task?.priority ?? 'normal',
    files: task?.files.join('\n') ?? '',
    dependencies: task?.dependencies.join(', ') ?? '',
    uses: task?.uses.join('\n') ?? '',
    successCriteria: task?.successCriteria ?? '',
    // Swedish writes local time the ISO way, as the date field wants it.
    deadline: task?.deadline ? new Date(task.deadline).toLocaleString('sv').slice(0, 16).replace(' ', 'T') : '',
    model: task?.model ?? '',
  };
}

const items = (text: string, separator: RegExp): string[] => text.split(separator).flatMap((item) => item.trim() || []);

function inputOf(draft: Draft): Partial<Input<'task.create'>> {
  return {
    ...draft,
    files: items(draft.files, /[\n,，]/),
    dependencies: items(draft.dependencies, /[\s,，、]/),
    uses: items(draft.uses, /\n/),
    // The hub may be in another time zone than this window.
    deadline: draft.deadline && new Date(draft.deadline).toISOString(),
  };
}

/** Only the fields that the person changed, so that saving undoes nothing that an agent did meanwhile. */
export function changesOf(draft: Draft, original: Draft): Partial<Input<'task.create'>> {
  const changed = ([name]: [string, unknown]): boolean => draft[name as keyof Draft] !== original[name as keyof Draft];
  return Object.fromEntries(Object.entries(inputOf(draft)).filter(changed));
}
