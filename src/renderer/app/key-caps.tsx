import type { ReactNode } from 'react';
import { Kbd } from '../ui';
import { capsOf } from './keys';

export const IS_MAC: boolean = /Mac/.test(navigator.userAgent);

export function KeyCaps({ keys }: { keys: string }): ReactNode {
  return (
    <span className="inline-flex shrink-0 gap-0.5">
      {capsOf(keys, IS_MAC).map((cap) => (
        <Kbd key={cap}>{cap}</Kbd>
      ))}
    </span>
  );
}
