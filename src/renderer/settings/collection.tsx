import { Pencil, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { TeamConfig } from '../../shared/config/team';
import { AgentName, Button, Card, IconButton, NO_FIGURE, Section, Table } from '../ui';
import { type Entry, EntryDialog, RemoveDialog } from './entry-dialog';
import type { Collection } from './forms';
import { textAt } from './kinds';

export function CollectionForm({ collection, config }: { collection: Collection; config: TeamConfig }): ReactNode {
  const { t } = useTranslation();
  const { id, fields, columns, keeps } = collection;
  const [open, setOpen] = useState<{ entry?: Entry; removing?: boolean }>();
  const isList = Array.isArray(config[id]);
  const entries: Entry[] = Object.entries(config[id]).map(([key, value], index) =>
    isList ? { key: index, name: `#${index + 1}`, value } : { key, name: key, value },
  );
  const dialog = { collection, config, onClose: () => setOpen(undefined) };
  const title = t(`settings.group.${id}.label`);

  const buttons = (entry: Entry): ReactNode => (
    <div className="flex justify-end gap-1">
      <IconButton
        size="sm"
        icon={Pencil}
        label={t('settings.edit', { name: entry.name })}
        onClick={() => setOpen({ entry })}
      />
      <IconButton
        size="sm"
        icon={Trash2}
        label={t('settings.removeNamed', { name: entry.name })}
        disabled={keeps?.(config, entry.name)}
        onClick={() => setOpen({ entry, removing: true })}
      />
    </div>
  );
  const shown = columns.flatMap((key) => fields.find((field) => field.key === key) ?? []);
  const add = (
    <Button icon={Plus} onClick={() => setOpen({})}>
      {t(`settings.group.${id}.add`)}
    </Button>
  );

  return (
    <Section title={title} hint={t(`settings.group.${id}.hint`)} actions={add}>
      <Card className="overflow-hidden">
        {entries.length === 0 ? (
          <p className="px-4 py-5 text-center text-faint">{t(`settings.group.${id}.none`)}</p>
        ) : (
          <Table
            label={title}
            rows={entries}
            rowKey={({ key }) => key}
            columns={[
              {
                header: t(isList ? 'settings.order' : 'settings.name'),
                cell: ({ name }) => (id === 'agents' ? <AgentName name={name} /> : name),
              },
              ...shown.map((field) => ({
                header: t(`settings.field.${field.key}.label`),
                className: field.kind === 'code' ? 'wrap-anywhere [td&]:font-mono [td&]:text-xs' : undefined,
                cell: ({ value }: Entry) => textAt(value, field) || <span className="text-faint">{NO_FIGURE}</span>,
              })),
              { header: t('ui.actions'), hideHeader: true, cell: buttons },
            ]}
          />
        )}
      </Card>
      {open?.entry && open.removing && <RemoveDialog {...dialog} entry={open.entry} />}
      {open && !open.removing && <EntryDialog {...dialog} entry={open.entry} />}
    </Section>
  );
}
