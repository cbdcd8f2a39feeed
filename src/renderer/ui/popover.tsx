import { clsx } from 'clsx';
import { Popover as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { FLOATING } from './menu';
import { useFocusReturn } from './use-focus-return';

interface PopoverProps {
  trigger: ReactElement;
  label: string;
  open: boolean;
  onOpenChange(open: boolean): void;
  className?: string;
  children: ReactNode;
}

export function Popover({ trigger, label, open, onOpenChange, className, children }: PopoverProps): ReactNode {
  const returnFocus = useFocusReturn(open);
  return (
    <Radix.Root open={open} onOpenChange={onOpenChange}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          aria-label={label}
          onCloseAutoFocus={open ? returnFocus : undefined}
          sideOffset={6}
          collisionPadding={8}
          className={clsx(FLOATING, 'max-h-(--radix-popper-available-height)', className)}
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
