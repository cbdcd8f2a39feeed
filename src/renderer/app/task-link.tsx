import type { ReactNode } from 'react';
import { openTask } from './navigation';

/** A task's id, which opens its card. */
export function TaskLink({ id }: { id: string }): ReactNode {
  return (
    <button
      type="button"
      title={id}
      onClick={() => openTask(id)}
      className="h-[18px] max-w-32 shrink-0 truncate rounded border px-1 text-2xs font-medium text-muted tabular-nums hover:border-accent hover:text-accent"
    >
      {id}
    </button>
  );
}
