import { Fragment, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Kbd } from '../ui';
import { capsOf } from './keys';

export const IS_MAC: boolean = /Mac/.test(navigator.userAgent);

export function KeyCaps({ keys }: { keys: string }): ReactNode {
  const { t } = useTranslation();
  const isPair = keys.includes(' ');
  return (
    <span className="inline-flex shrink-0 items-center gap-0.5">
      {capsOf(keys, IS_MAC).map((cap, index) => (
        <Fragment key={cap}>
          {isPair && index > 0 && <span className="px-0.5 text-2xs font-normal text-faint">{t('app.thenKey')}</span>}
          <Kbd>{cap}</Kbd>
        </Fragment>
      ))}
    </span>
  );
}
