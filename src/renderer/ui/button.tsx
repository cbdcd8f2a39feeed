import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Spinner, useLasting } from './progress';
import { Tooltip } from './tooltip';

const VARIANTS = {
  primary: 'bg-accent-solid text-white hover:brightness-110 focus-visible:outline-offset-1',
  secondary: 'border border-line-strong bg-raised text-fg hover:bg-hover',
  ghost: 'text-muted hover:bg-hover hover:text-fg aria-expanded:bg-hover aria-pressed:bg-hover aria-pressed:text-fg',
  danger: 'bg-danger-solid text-white hover:brightness-110 focus-visible:outline-offset-1',
};

const SIZES = {
  sm: { text: 'h-6 gap-1 px-2 text-xs', square: 'size-6' },
  md: { text: 'h-7 gap-1.5 px-2.5 text-sm', square: 'size-7' },
  lg: { text: 'h-9 gap-2 px-4 text-base', square: 'size-9' },
};

interface ButtonProps extends ComponentProps<'button'> {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
  /** Ignores clicks at once, keeps the focus, and shows a spinner if it lasts. */
  busy?: boolean;
}

export function Button(props: ButtonProps): ReactNode {
  const { variant = 'secondary', size = 'md', icon: Icon, busy = false, className, children, onClick, ...rest } = props;
  const spinning = useLasting(busy);
  return (
    <button
      type="button"
      aria-busy={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      className={clsx(
        'inline-flex shrink-0 items-center justify-center rounded-md font-medium whitespace-nowrap select-none disabled:pointer-events-none disabled:opacity-50',
        VARIANTS[variant],
        children === undefined ? SIZES[size].square : SIZES[size].text,
        className,
      )}
      {...rest}
    >
      {spinning ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon;
  /** Its accessible name and its tooltip. */
  label: string;
}

export function IconButton({ label, ...rest }: IconButtonProps): ReactNode {
  return (
    <Tooltip content={label}>
      <Button variant="ghost" aria-label={label} {...rest} />
    </Tooltip>
  );
}
