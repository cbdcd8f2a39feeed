import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  hint?: ReactNode;
  /** Buttons. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, hint, children }: EmptyStateProps): ReactNode {
  return (
    <div className="flex h-full flex-1 flex-col items-center justify-center p-6 text-center">
      <div className="mb-3 grid size-10 shrink-0 place-items-center rounded-xl border bg-sunken text-faint">
        <Icon className="size-5" strokeWidth={1.5} />
      </div>
      <p className="text-base font-medium">{title}</p>
      {hint && <div className="mt-1 max-w-sm text-balance text-muted">{hint}</div>}
      {children && <div className="mt-4 flex gap-2">{children}</div>}
    </div>
  );
}
