import { clsx } from 'clsx';
import { type ComponentProps, createContext, type ReactNode, use, useId } from 'react';
import { ErrorNote } from './notice';

export const CONTROL =
  'min-w-0 rounded-md border border-line-strong bg-surface px-2 text-fg disabled:opacity-50 aria-invalid:border-danger aria-invalid:outline-danger';

interface Labelled {
  id?: string;
  'aria-describedby'?: string;
  'aria-invalid'?: boolean;
}

/** Ties the control inside a Field to its label and its hint. */
export const FieldContext = createContext<Labelled>({});

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string;
  className?: string;
  children: ReactNode;
}

export function Field({ label, hint, error, className, children }: FieldProps): ReactNode {
  const id = useId();
  const note = error ?? hint;
  return (
    <div className={clsx('flex min-w-0 flex-col gap-1', className)}>
      <label htmlFor={id} className="text-xs font-medium text-muted">
        {label}
      </label>
      <FieldContext value={{ id, 'aria-describedby': note ? `${id}-note` : undefined, 'aria-invalid': !!error }}>
        {children}
      </FieldContext>
      {note && (
        <p id={`${id}-note`} role={error && 'alert'} className={clsx('text-xs', error ? 'text-danger' : 'text-faint')}>
          {note}
        </p>
      )}
    </div>
  );
}

/** A Field that fills a row: its label and hint at the left, its control at the right, `wide` for a command or paths. */
export function FieldRow({
  label,
  hint,
  error,
  wide,
  children,
}: Omit<FieldProps, 'className'> & { wide?: boolean }): ReactNode {
  const id = useId();
  return (
    <div
      className={clsx('grid items-center gap-x-8 gap-y-2 px-4 py-2.5', wide ? 'grid-cols-2' : 'grid-cols-[1fr_16rem]')}
    >
      <div id={`${id}-note`}>
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        <p className="text-xs text-faint">{hint}</p>
      </div>
      <div className="relative flex flex-col">
        <FieldContext value={{ id, 'aria-describedby': `${id}-note`, 'aria-invalid': !!error }}>
          {children}
        </FieldContext>
      </div>
      <ErrorNote error={error ? { message: error } : undefined} className="col-span-2" />
    </div>
  );
}

export function Input({ className, ...rest }: ComponentProps<'input'>): ReactNode {
  return (
    <input
      autoComplete="off"
      className={clsx(CONTROL, 'h-7 text-ellipsis', className)}
      {...use(FieldContext)}
      {...rest}
    />
  );
}

/** Grows with its text. */
export function Textarea({ className, rows = 3, style, ...rest }: ComponentProps<'textarea'>): ReactNode {
  return (
    <textarea
      className={clsx(CONTROL, 'field-sizing-content max-h-72 resize-none py-1.5', className)}
      style={{ minHeight: `calc(${rows}lh + 14px)`, ...style }}
      {...use(FieldContext)}
      {...rest}
    />
  );
}

interface CheckboxProps {
  label: ReactNode;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Checkbox({ label, checked, onChange }: CheckboxProps): ReactNode {
  return (
    <label className="inline-flex items-center gap-2">
      <input
        type="checkbox"
        className="size-3.5 shrink-0 accent-accent-solid"
        checked={checked}
        onChange={(event) => onChange(event.target.checked)}
      />
      {label}
    </label>
  );
}
