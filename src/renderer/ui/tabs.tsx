import { clsx } from 'clsx';
import { Tabs as RadixTabs, ToggleGroup } from 'radix-ui';
import type { ReactNode } from 'react';
import { Badge } from './badge';

interface ChoiceProps<Value extends string> {
  /** The accessible name of the whole group. */
  label: string;
  value: Value;
  onChange(value: Value): void;
  options: readonly { value: Value; label: ReactNode; count?: number }[];
}

interface TabsProps<Value extends string> extends ChoiceProps<Value> {
  /** Classes for the strip of tabs, such as its side padding. */
  listClassName?: string;
  /** The chosen tab's content. It fills the height that is left, and scrolls. */
  children: ReactNode;
}

export function Tabs<Value extends string>(props: TabsProps<Value>): ReactNode {
  const { label, value, onChange, options, listClassName, children } = props;
  return (
    <RadixTabs.Root
      value={value}
      onValueChange={(next) => onChange(next as Value)}
      className="flex min-h-0 flex-1 flex-col"
    >
      <RadixTabs.List aria-label={label} className={clsx('flex shrink-0 gap-4 border-b', listClassName)}>
        {options.map((option) => (
          <RadixTabs.Trigger
            key={option.value}
            value={option.value}
            className="-mb-px flex h-9 items-center gap-1.5 border-b-2 border-transparent font-medium whitespace-nowrap text-muted hover:text-fg aria-selected:border-accent aria-selected:text-fg"
          >
            {option.label}
            {!!option.count && <Badge>{option.count}</Badge>}
          </RadixTabs.Trigger>
        ))}
      </RadixTabs.List>
      <RadixTabs.Content value={value} className="flex min-h-0 flex-1 flex-col overflow-y-auto">
        {children}
      </RadixTabs.Content>
    </RadixTabs.Root>
  );
}

/** One of a few, side by side. */
export function Segmented<Value extends string>({ label, value, onChange, options }: ChoiceProps<Value>): ReactNode {
  return (
    <ToggleGroup.Root
      type="single"
      aria-label={label}
      value={value}
      onValueChange={(next) => next && onChange(next as Value)}
      className="inline-flex h-7 w-fit shrink-0 rounded-md bg-hover p-0.5"
    >
      {options.map((option) => (
        <ToggleGroup.Item
          key={option.value}
          value={option.value}
          className="flex items-center gap-1.5 rounded px-2.5 text-xs font-medium whitespace-nowrap text-muted hover:text-fg aria-checked:bg-surface aria-checked:text-fg aria-checked:shadow-xs dark:aria-checked:bg-line-strong"
        >
          {option.label}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
