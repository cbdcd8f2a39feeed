import { clsx } from 'clsx';
import { Bell, BellRing, CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { KeyCaps } from '../app/key-caps';
import { useQuery } from '../hub';
import { EmptyState, Popover } from '../ui';
import { Entry } from './entry';
import { JUMP_KEYS, useNeedsYou } from './jump';
import { askToNotify, useNotifications } from './use-notifications';

const MOST_SHOWN = 50;

/** The count in the title bar, and the list that it opens. */
export function NeedsYou(): ReactNode {
  const { t } = useTranslation();
  const { data } = useQuery('attention.list', {});
  const open = useNeedsYou((state) => state.open);
  useNotifications(data);
  const items = data ?? [];
  const count = items.length;
  const trigger = (
    <button
      type="button"
      onClick={askToNotify}
      className={clsx(
        'flex h-7 items-center gap-1.5 rounded-md px-2.5 font-medium whitespace-nowrap tabular-nums',
        count > 0 ? 'bg-warn-soft text-warn ring-1 ring-warn/30 ring-inset' : 'text-muted hover:bg-hover hover:text-fg',
      )}
    >
      {count > 0 ? <BellRing /> : <Bell />}
      <span aria-live="polite">{count > 0 ? t('attention.count', { count }) : t('attention.none')}</span>
    </button>
  );
  return (
    <Popover
      trigger={trigger}
      label={t('attention.title')}
      open={open}
      onOpenChange={(next) => useNeedsYou.setState(next ? { open: true, current: items[0]?.key } : { open: false })}
      className="w-[36rem]"
    >
      <div className="sticky top-0 flex h-9 items-center gap-2 border-b bg-raised px-3">
        <h2 className="flex-1 font-semibold">{t('attention.title')}</h2>
        <span className="text-xs text-faint">{t('attention.nextShort')}</span>
        <KeyCaps keys={JUMP_KEYS} />
      </div>
      {count === 0 && <EmptyState icon={CircleCheck} title={t('attention.none')} hint={t('attention.noneHint')} />}
      <ul className="divide-y *:scroll-mt-9">
        {items.slice(0, MOST_SHOWN).map((item, index) => (
          <Entry key={item.key} item={item} next={(items[index + 1] ?? items[index - 1])?.key} />
        ))}
      </ul>
      {count > MOST_SHOWN && (
        <p className="border-t p-3 text-muted">{t('attention.more', { count: count - MOST_SHOWN })}</p>
      )}
    </Popover>
  );
}
