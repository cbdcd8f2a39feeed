import { Search } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Input } from './field';

interface SearchInputProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  /** Its name, which also shows while it is empty. */
  label: string;
  onChange(text: string): void;
}

export function SearchInput({ label, onChange, className = 'w-60', ...rest }: SearchInputProps): ReactNode {
  return (
    <span className="relative flex">
      <Search className="pointer-events-none absolute top-[7px] left-2 text-faint" />
      <Input
        type="search"
        aria-label={label}
        placeholder={label}
        onChange={({ target }) => onChange(target.value)}
        className={`${className} pl-7`}
        {...rest}
      />
    </span>
  );
}
