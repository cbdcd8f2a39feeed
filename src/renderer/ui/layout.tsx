import { clsx } from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

interface TitledProps {
  title: ReactNode;
  hint?: ReactNode;
  /** Filters and buttons, at the right of the title. */
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** A whole view: a header, and under it a column that scrolls. `className` styles that column. */
export function Page({ title, hint, actions, className, children }: TitledProps): ReactNode {
  return (
    <div className="flex h-full min-h-0 flex-col">
      <div className="flex h-11 shrink-0 items-center gap-3 border-b px-4">
        <h1 className="shrink-0 text-base font-semibold">{title}</h1>
        <div className="min-w-0 flex-1 truncate text-faint">{hint}</div>
        <div className="flex items-center gap-2">{actions}</div>
      </div>
      <div className={clsx('flex min-h-0 flex-1 flex-col overflow-auto', className)}>{children}</div>
    </div>
  );
}

export function Section({ title, hint, actions, className, children }: TitledProps): ReactNode {
  return (
    <section className={clsx('flex min-w-0 flex-col gap-2', className)}>
      <div className="flex min-h-7 items-center gap-2">
        <div className="min-w-0 flex-1">
          <h2 className="font-semibold">{title}</h2>
          {hint && <p className="text-xs text-faint">{hint}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}

export function Card({ className, ...rest }: ComponentProps<'div'>): ReactNode {
  return <div className={clsx('rounded-lg border bg-raised', className)} {...rest} />;
}
