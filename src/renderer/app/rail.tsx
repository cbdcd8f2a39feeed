import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { navigate } from './navigation';
import type { View } from './view-spec';
import { useCurrentView, views } from './views';

const BOTTOM_ORDER = 100;

export function Rail(): ReactNode {
  const { t } = useTranslation();
  const current = useCurrentView();
  const item = ({ id, icon: Icon, Mark }: View): ReactNode => (
    <button
      key={id}
      type="button"
      aria-current={id === current?.id ? 'page' : undefined}
      onClick={() => navigate(id)}
      className="group flex w-full flex-col items-center gap-0.5 rounded-md py-1 text-faint hover:text-fg aria-[current]:text-fg"
    >
      <span className="relative grid h-7 w-9 place-items-center rounded-md group-hover:bg-hover group-aria-[current]:bg-accent/15 group-aria-[current]:text-accent">
        <Icon className="size-[17px]" strokeWidth={1.75} />
        {Mark && <Mark />}
      </span>
      <span className="max-w-full truncate text-[10px] leading-3.5 font-medium">{t(`${id}.title`)}</span>
    </button>
  );
  return (
    <nav
      aria-label={t('app.views')}
      className="flex w-14 shrink-0 flex-col gap-1 overflow-y-auto px-0.5 pb-2 select-none"
    >
      {views.filter(({ order }) => order < BOTTOM_ORDER).map(item)}
      <div className="flex-1" />
      {views.filter(({ order }) => order >= BOTTOM_ORDER).map(item)}
    </nav>
  );
}
