import { clsx } from 'clsx';
import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { hubWords } from '../i18n/hub-words';
import { TONES, type Tone } from './badge';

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
