import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Dialog, Section } from '../ui';
import { closeAppDialog, otherActions, paletteAction, viewActions } from './actions';
import { KeyCaps } from './key-caps';

export function ShortcutSheet(): ReactNode {
  const { t } = useTranslation();
  const list = (chords: boolean): ReactNode => (
    <dl className="divide-y">
      {[paletteAction, ...viewActions, ...otherActions].map(
        ({ label, keys }) =>
          keys?.startsWith('mod+') === chords && (
            <div key={label} className="flex h-8 items-center justify-between gap-3">
              <dt className="truncate">{t(label)}</dt>
              <dd className="flex">
                <KeyCaps keys={keys} />
              </dd>
            </div>
          ),
      )}
    </dl>
  );
  return (
    <Dialog wide title={t('app.shortcuts')} description={t('app.shortcutsHint')} onClose={closeAppDialog}>
      <div className="grid grid-cols-2 gap-8">
        <Section title={t('app.everywhere')}>{list(true)}</Section>
        <Section title={t('app.outside')}>{list(false)}</Section>
      </div>
    </Dialog>
  );
}
