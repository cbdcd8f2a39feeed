import { Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { TeamConfig } from '../../shared/config/team';
import { IconButton } from '../ui';
import { type Entry, EntryDialog, RemoveDialog } from './entry-dialog';
import type { Collection } from './forms';
import { OrderButtons } from './order-buttons';

interface Entries {
  all: Entry[];
  add(): void;
  /** Move, Edit and Remove, for the end of a row. */
  buttonsOf(key: Entry['key']): ReactNode;
  dialog: ReactNode;
}

/** A collection's entries, and the means to change them from any table. */
export function useEntries(collection: Collection, config: TeamConfig): Entries {
  const { t } = useTranslation();
  const { id } = collection;
  const [open, setOpen] = useState<{ entry?: Entry; removing?: boolean }>();
  const all: Entry[] = Object.entries(config[id]).map(([key, value], index) =>
    Array.isArray(config[id])
      ? { key: index, name: t('settings.rule', { number: index + 1 }), value }
      : { key, name: key, value },
  );
  const buttonsOf = (key: Entry['key']): ReactNode => {
    const entry = all.find((one) => one.key === key);
    if (!entry) return null;
    const { name } = entry;
    return (
      <div className="flex justify-end gap-1">
        {typeof key === 'number' && all.length > 1 && (
          <OrderButtons list={id} length={all.length} index={key} name={name} />
        )}
        <IconButton size="sm" icon={Pencil} label={t('settings.edit', { name })} onClick={() => setOpen({ entry })} />
        <IconButton
          size="sm"
          icon={Trash2}
          label={t('settings.removeNamed', { name })}
          onClick={() => setOpen({ entry, removing: true })}
        />
      </div>
    );
  };
  const props = { collection, config, onClose: () => setOpen(undefined) };
  const dialog =
    open?.entry && open.removing ? (
      <RemoveDialog {...props} entry={open.entry} />
    ) : (
      open && <EntryDialog {...props} entry={open.entry} />
    );
  return { all, add: () => setOpen({}), buttonsOf, dialog };
}
