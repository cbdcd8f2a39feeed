import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useQuery } from '../hub';
import logo from './logo.svg';

export function TitleBar(): ReactNode {
  const { t } = useTranslation();
  const { data } = useQuery('hub.status', {});
  const working = data?.agents.filter(({ state }) => state === 'working').length ?? 0;
  return (
    <header className="flex h-10 shrink-0 items-center gap-2 pr-3 select-none">
      <div className="grid w-14 shrink-0 place-items-center">
        <img src={logo} alt="Bullpen" className="size-5" />
      </div>
      <span className="truncate font-semibold">{data?.root.split(/[\\/]/).at(-1)}</span>
      <span className="text-muted">{t('app.working', { count: working })}</span>
    </header>
  );
}
