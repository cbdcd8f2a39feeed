import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import type { Json } from '../../shared/api/status';
import { oneLine } from '../../shared/text';
import { NO_FIGURE } from '../ui';

const MAX_SHOWN_CHARS = 200;

/** A field's value as status.json has it. Undefined is a field that is absent. */
export function Value({ value }: { value: Json | undefined }): ReactNode {
  const isEmpty = value === undefined || value === null;
  return (
    <span className={clsx('font-mono text-xs wrap-anywhere', isEmpty && 'text-faint')}>
      {oneLine(JSON.stringify(value, null, 1) ?? NO_FIGURE, MAX_SHOWN_CHARS)}
    </span>
  );
}
