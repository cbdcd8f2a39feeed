import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

export const NO_FIGURE = '–';

type Formatter<Options> = (value: number, options: Options, lang?: string) => string;

/** Building a format costs far more than using one, and lists show thousands of times and figures. */
function keepingFormats<Options>(
  build: (lang: string, options: Options) => { format(value: number): string },
): Formatter<Options> {
  const formats = new Map<string, ReturnType<typeof build>>();
  return (value, options, lang = document.documentElement.lang) => {
    const key = lang + JSON.stringify(options);
    const format = formats.get(key) ?? build(lang, options);
    formats.set(key, format);
    return format.format(value);
  };
}

export const formatDate = keepingFormats<Intl.DateTimeFormatOptions>(
  (lang, options) => new Intl.DateTimeFormat(lang, { hourCycle: 'h23', ...options }),
);

const formatNumber = keepingFormats<Intl.NumberFormatOptions>(Intl.NumberFormat);

export function formatCost(usd: number | null | undefined): string {
  if (usd == null) return NO_FIGURE;
  return usd > 0 && usd < 0.005 ? '<$0.01' : formatNumber(usd, { style: 'currency', currency: 'USD' }, 'en');
}

/** Where some tokens have no price, the known cost is only a floor. */
export function formatSpent(usd: number | null, unpricedTokens: number | null | undefined): string {
  return `${usd !== null && unpricedTokens ? '≥ ' : ''}${formatCost(usd)}`;
}

/** Exact up to 9,999, then short, as in 12.3K. */
export function formatCount(count: number | null | undefined): string {
  if (count == null) return NO_FIGURE;
  if (count < 10_000) return formatNumber(count, { maximumFractionDigits: 1 });
  return formatNumber(count, {
    notation: 'compact',
    maximumFractionDigits: 1,
    maximumSignificantDigits: 3,
    roundingPriority: 'lessPrecision',
  });
}

/** Takes a fraction from 0 to 1. */
export function formatPercent(fraction: number | null | undefined): string {
  if (fraction == null) return NO_FIGURE;
  return formatNumber(fraction, { style: 'percent', maximumFractionDigits: 1 }, 'en');
}

export function formatDuration(ms: number | null | undefined): string {
  if (ms == null) return NO_FIGURE;
  const part = (value: number, unit: string): string =>
    formatNumber(Math.floor(value), { style: 'unit', unit, unitDisplay: 'narrow' });
  const seconds = Math.max(0, Math.round(ms / 1000));
  if (seconds < 60) return part(seconds, 'second');
  if (seconds < 3600) return `${part(seconds / 60, 'minute')} ${part(seconds % 60, 'second')}`;
  if (seconds < 86_400) return `${part(seconds / 3600, 'hour')} ${part((seconds / 60) % 60, 'minute')}`;
  return `${part(seconds / 86_400, 'day')} ${part((seconds / 3600) % 24, 'hour')}`;
}

interface TimeProps {
  at: number | string;
  seconds?: boolean;
  className?: string;
}

/** The time of day, with as much of the date as differs from today's. Unlike "3 minutes ago", it stays true with no timer. */
export function Time({ at, seconds, className }: TimeProps): ReactNode {
  useTranslation();
  const date = new Date(at);
  const now = new Date();
  const year = date.getFullYear() === now.getFullYear() ? undefined : 'numeric';
  const day = date.toDateString() === now.toDateString() ? {} : ({ year, month: 'short', day: 'numeric' } as const);
  return (
    <time
      dateTime={date.toISOString()}
      title={formatDate(+date, { dateStyle: 'full', timeStyle: 'medium' })}
      className={clsx('whitespace-nowrap tabular-nums', className)}
    >
      {formatDate(+date, { ...day, hour: '2-digit', minute: '2-digit', second: seconds ? '2-digit' : undefined })}
    </time>
  );
}
