import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useQuery } from '../hub';

const MOST_COUNTED = 99;

export function UnreadBadge(): ReactNode {
  const { t } = useTranslation();
  const count = useQuery('chat.summary', {}).data?.unread ?? 0;
  if (count === 0) return null;
  return (
    <span
      role="img"
      aria-label={t('chat.unread', { count })}
      className="absolute -top-0.5 -right-0.5 min-w-3.5 rounded-full bg-accent-solid px-1 text-[9px] leading-3.5 font-semibold text-white tabular-nums"
    >
      {count > MOST_COUNTED ? `${MOST_COUNTED}+` : count}
    </span>
  );
}
