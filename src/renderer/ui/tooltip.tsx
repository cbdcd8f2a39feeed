import { Tooltip as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

interface TooltipProps {
  content: ReactNode;
  side?: Radix.TooltipContentProps['side'];
  children: ReactElement;
}

export function Tooltip({ content, side, children }: TooltipProps): ReactNode {
  if (!content) return children;
  return (
    <Radix.Root disableHoverableContent>
      {/* Focus that a dialog or a menu hands over is not a wish to read the tooltip, which would take the next Escape. */}
      <Radix.Trigger asChild onFocus={(event) => event.preventDefault()}>
        {children}
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          side={side}
          sideOffset={6}
          collisionPadding={8}
          className="z-60 max-w-80 animate-pop rounded-md border border-line-strong bg-raised px-2 py-1 text-xs whitespace-pre-line wrap-anywhere shadow-pop"
        >
          {content}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
