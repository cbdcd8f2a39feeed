import { clsx } from 'clsx';
import { Info } from 'lucide-react';
import type { ReactNode } from 'react';
import { Card, Tooltip } from '../ui';

interface PanelProps {
  title: string;
  /** How its figure is worked out. */
  meaning?: string;
  /** Shown in place of the content while there is no data. */
  empty?: string | false;
  className?: string;
  children: ReactNode;
}

export function Panel({ title, meaning, empty, className, children }: PanelProps): ReactNode {
  return (
    <Card className={clsx('flex min-w-0 flex-col gap-2 p-3', className)}>
      <div className="flex items-center gap-1.5 text-muted">
        <h2 className="font-medium">{title}</h2>
        {meaning && (
          <Tooltip content={meaning}>
            <span role="img" aria-label={meaning}>
              <Info className="size-3 text-faint" />
            </span>
          </Tooltip>
        )}
      </div>
      {empty ? (
        <p className="grid min-h-19 flex-1 place-items-center px-4 text-center text-xs text-balance text-faint">
          {empty}
        </p>
      ) : (
        children
      )}
    </Card>
  );
}

interface Bar {
  key: string;
  label: ReactNode;
  /** From 0 to 1. */
  fraction: number;
  color?: string;
  figure: string;
  note?: string;
}

export function Bars({ bars }: { bars: Bar[] }): ReactNode {
  return (
    <ul className="grid grid-cols-[fit-content(45%)_minmax(3.5rem,1fr)_auto_auto] items-center gap-x-2.5 gap-y-2">
      {bars.map(({ key, label, fraction, color, figure, note }) => (
        <li key={key} className="col-span-4 grid grid-cols-subgrid items-center">
          <div className="flex min-w-0">{label}</div>
          <div className="h-1.5 rounded-full bg-hover">
            <div className="h-full rounded-full bg-accent" style={{ width: `${fraction * 100}%`, background: color }} />
          </div>
          <span className="text-right font-medium whitespace-nowrap tabular-nums">{figure}</span>
          <span className="text-right text-xs whitespace-nowrap text-faint tabular-nums">{note}</span>
        </li>
      ))}
    </ul>
  );
}
