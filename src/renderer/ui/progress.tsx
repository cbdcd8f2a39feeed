import { clsx } from 'clsx';
import { LoaderCircle } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { ErrorNote } from './notice';

const NOTICEABLE_MS = 500;

/** Whether `active` has lasted long enough to deserve a spinner. Quick work shows none, so nothing flickers. */
export function useLasting(active: boolean): boolean {
  const [lasting, setLasting] = useState(false);
  useEffect(() => {
    if (!active) return;
    const timer = setTimeout(() => setLasting(true), NOTICEABLE_MS);
    return () => {
      clearTimeout(timer);
      setLasting(false);
    };
  }, [active]);
  return lasting;
}

export function Spinner({ className }: { className?: string }): ReactNode {
  return <LoaderCircle className={clsx('animate-spin', className)} />;
}

/** Fills the place of something that has not come yet, or says why it will not. */
export function Loading({ label, error }: { label?: string; error?: { message: string } }): ReactNode {
  const { t } = useTranslation();
  const lasting = useLasting(true);
  if (error) return <ErrorNote error={error} className="m-4 h-fit" />;
  return (
    <div role="status" aria-busy className="flex h-full min-h-16 flex-1 items-center justify-center gap-2 text-muted">
      {lasting && <Spinner />}
      {lasting && (label ?? t('ui.loading'))}
    </div>
  );
}

export function ProgressBar({ percent, label, color }: { percent: number; label: string; color?: string }): ReactNode {
  return (
    <div role="progressbar" aria-label={label} aria-valuenow={percent} className="h-1 w-full rounded-full bg-line">
      <div
        className="h-full max-w-full rounded-full bg-accent-solid transition-[width]"
        style={{ width: `${percent}%`, background: color }}
      />
    </div>
  );
}
