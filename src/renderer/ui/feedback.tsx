import { clsx } from 'clsx';
import { CircleAlert, CircleCheck, Info, LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { hubWords } from '../i18n/hub-words';
import { TONES, type Tone } from './badge';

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

const NOTICE_ICONS = { neutral: Info, accent: Info, ok: CircleCheck, warn: TriangleAlert, danger: CircleAlert };

interface NoticeProps {
  tone?: Tone;
  action?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Notice({ tone = 'neutral', action, className, children }: NoticeProps): ReactNode {
  const Icon = NOTICE_ICONS[tone];
  return (
    <div
      role={tone === 'danger' ? 'alert' : 'status'}
      className={clsx('flex items-start gap-2 rounded-md px-2.5 py-1.5', TONES[tone], className)}
    >
      <Icon className="mt-[5px]" />
      <div className="min-w-0 flex-1 py-0.5 whitespace-pre-wrap wrap-anywhere">{children}</div>
      {action}
    </div>
  );
}

/** A refusal, shown where it happened. It draws nothing without one. */
export function ErrorNote({ error, className }: { error?: { message: string }; className?: string }): ReactNode {
  return (
    error && (
      <Notice tone="danger" className={className}>
        {hubWords(error.message)}
      </Notice>
    )
  );
}

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  hint?: ReactNode;
  /** Buttons. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, hint, children }: EmptyStateProps): ReactNode {
  return (
    <div className="flex h-full flex-1 flex-col items-center justify-center p-6 text-center">
      <div className="mb-3 grid size-10 shrink-0 place-items-center rounded-xl border bg-sunken text-faint">
        <Icon className="size-5" strokeWidth={1.5} />
      </div>
      <p className="text-base font-medium">{title}</p>
      {hint && <div className="mt-1 max-w-sm text-balance text-muted">{hint}</div>}
      {children && <div className="mt-4 flex gap-2">{children}</div>}
    </div>
  );
}
