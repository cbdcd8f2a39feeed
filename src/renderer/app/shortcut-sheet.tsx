import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Dialog, Section } from '../ui';
import { allActions, closeAppDialog } from './actions';
import { IS_MAC, KeyCaps } from './key-caps';

interface Shortcut {
  label: string;
  keys: string;
}

const ZOOM = IS_MAC ? 'mod' : 'ctrl';

/** A terminal hears these itself. */
const IN_TERMINAL: Shortcut[] = [
  { label: 'terminal.find', keys: 'mod+f' },
  { label: 'terminal.copy', keys: 'mod+c' },
  { label: 'terminal.paste', keys: 'mod+v' },
  { label: 'terminal.selectAll', keys: 'mod+a' },
  { label: 'app.newLine', keys: 'shift+enter' },
  { label: 'terminal.larger', keys: `${ZOOM}+=` },
  { label: 'terminal.smaller', keys: `${ZOOM}+-` },
];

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
