import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import { DropdownMenu, ContextMenu as RadixContextMenu } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

export const FLOATING =
  'z-50 animate-pop overflow-y-auto rounded-lg border border-line-strong bg-raised shadow-pop outline-none';

const ITEM =
  'flex h-7 items-center gap-2 rounded-md px-2 outline-none select-none data-disabled:opacity-50 data-highlighted:bg-hover';

interface MenuProps {
  /** A Button or IconButton. */
  trigger: ReactElement;
  align?: 'start' | 'end';
  children: ReactNode;
}

export function Menu({ trigger, align = 'end', children }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          // Where an item's action has put the focus somewhere, it stays there.
          onCloseAutoFocus={(event) => document.activeElement !== document.body && event.preventDefault()}
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className={clsx(FLOATING, 'max-h-(--radix-popper-available-height) min-w-44 p-1')}
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  danger?: boolean;
  disabled?: boolean;
  onSelect(): void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, danger, children, ...rest }: MenuItemProps): ReactNode {
  return (
    <DropdownMenu.Item className={clsx(ITEM, danger && 'text-danger')} {...rest}>
      {Icon && <Icon className={clsx(!danger && 'text-muted')} />}
      {children}
    </DropdownMenu.Item>
  );
}

export function MenuSeparator(): ReactNode {
  return <DropdownMenu.Separator className="-mx-1 my-1 h-px bg-line" />;
}

interface ContextMenuProps {
  items: { icon: LucideIcon; label: string; hint?: ReactNode; onSelect(): void }[];
  /** Puts the focus where it belongs once the menu has gone. */
  onClosed(): void;
  children: ReactElement;
}

/** The menu of a right click on its child. */
export function ContextMenu({ items, onClosed, children }: ContextMenuProps): ReactNode {
  return (
    <RadixContextMenu.Root modal={false}>
      <RadixContextMenu.Trigger asChild>{children}</RadixContextMenu.Trigger>
      <RadixContextMenu.Portal>
        <RadixContextMenu.Content
          className={clsx(FLOATING, 'min-w-56 p-1')}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            onClosed();
          }}
        >
          {items.map(({ icon: Icon, label, hint, onSelect }) => (
            <RadixContextMenu.Item key={label} className={ITEM} onSelect={onSelect}>
              <Icon className="text-muted" />
              <span className="flex-1">{label}</span>
              {hint}
            </RadixContextMenu.Item>
          ))}
        </RadixContextMenu.Content>
      </RadixContextMenu.Portal>
    </RadixContextMenu.Root>
  );
}
