import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { TERMINAL_KEYS } from '../terminal/shortcuts';
import { Dialog, Section } from '../ui';
import { allActions, closeAppDialog } from './actions';
import { KeyCaps } from './key-caps';

interface Shortcut {
  label: string;
  keys: string;
}

const IN_TERMINAL = Object.entries(TERMINAL_KEYS).map(([name, keys]) => ({ label: `terminal.${name}`, keys }));

function Shortcuts({ title, of }: { title: string; of: Shortcut[] }): ReactNode {
  const { t } = useTranslation();
  return (
    <Section title={title}>
      <dl className="divide-y">
        {of.map(({ label, keys }) => (
          <div key={label} className="flex h-7.5 items-center justify-between gap-3">
            <dt className="truncate">{t(label)}</dt>
            <dd className="flex">
              <KeyCaps keys={keys} />
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

export function ShortcutSheet(): ReactNode {
  const { t } = useTranslation();
  const shortcuts = allActions.flatMap(({ label, keys }) => (keys ? { label, keys } : []));
  const isChord = ({ keys }: Shortcut): boolean => keys.startsWith('mod+');
  return (
    <Dialog wide title={t('app.shortcuts')} description={t('app.shortcutsHint')} onClose={closeAppDialog}>
      <div className="grid grid-cols-2 gap-8">
        <div className="flex flex-col gap-3">
          <Shortcuts title={t('app.everywhere')} of={shortcuts.filter(isChord)} />
          <Shortcuts title={t('app.inTerminal')} of={IN_TERMINAL} />
        </div>
        <Shortcuts title={t('app.outside')} of={shortcuts.filter((one) => !isChord(one))} />
      </div>
    </Dialog>
  );
}
