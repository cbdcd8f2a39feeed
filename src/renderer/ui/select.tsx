import { clsx } from 'clsx';
import { ChevronDown } from 'lucide-react';
import { type ComponentProps, type ReactNode, use } from 'react';
import { CONTROL, FieldContext } from './field';

interface SelectProps<Value extends string> extends Omit<ComponentProps<'select'>, 'value' | 'onChange'> {
  value: Value;
  onChange(value: Value): void;
  options: readonly { value: Value; label: string; disabled?: boolean }[];
}

/** The platform's own select, which brings type-ahead and screen readers with it. */
export function Select<Value extends string>({ onChange, options, className, ...rest }: SelectProps<Value>): ReactNode {
  return (
    <span className={clsx('relative inline-flex min-w-0', className)}>
      <select
        className={clsx(CONTROL, 'h-7 w-full appearance-none truncate pr-7 hover:bg-sunken')}
        onChange={(event) => onChange(event.target.value as Value)}
        {...use(FieldContext)}
        {...rest}
      >
        {options.map(({ value, label, disabled }) => (
          <option key={value} value={value} disabled={disabled}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute top-[7px] right-2 text-faint" />
    </span>
  );
}
