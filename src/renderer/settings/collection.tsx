import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { TeamConfig } from '../../shared/config/team';
import { AgentName, Button, Card, CodeText, NO_FIGURE, Section, Table } from '../ui';
import { useEntries } from './entries';
import type { Entry } from './entry-dialog';
import type { Collection } from './forms';
import { type Setting, textAt } from './kinds';

function Cell({ field: { kind, unset }, text }: { field: Setting; text: string }): ReactNode {
  const { t } = useTranslation();
  if (!text) return <span className="text-faint">{unset ? t(unset) : NO_FIGURE}</span>;
  return kind === 'code' ? <CodeText text={text} /> : text;
}

export function CollectionForm({ collection, config }: { collection: Collection; config: TeamConfig }): ReactNode {
  const { t } = useTranslation();
  const { id, fields, columns } = collection;
  const entries = useEntries(collection, config);
  const isList = Array.isArray(config[id]);
  const title = t(`settings.group.${id}.label`);
  const shown = columns.flatMap((key) => fields.find((field) => field.key === key) ?? []);
  const add = (
    <Button icon={Plus} onClick={entries.add}>
      {t(`settings.group.${id}.add`)}
    </Button>
  );

  return (
    <Section title={title} hint={t(`settings.group.${id}.hint`)} actions={add}>
      <Card className="overflow-hidden">
        {entries.all.length === 0 ? (
          <p className="px-4 py-5 text-center text-faint">{t(`settings.group.${id}.none`)}</p>
        ) : (
          <Table
            label={title}
            rows={entries.all}
            rowKey={({ key }) => key}
            columns={[
              {
                header: t(isList ? 'settings.order' : 'settings.name'),
                cell: ({ key, name }) =>
                  id === 'agents' ? <AgentName name={name} /> : isList ? Number(key) + 1 : name,
              },
              ...shown.map((field) => ({
                header: t(`settings.field.${field.key}.label`),
                cell: ({ value }: Entry) => <Cell field={field} text={textAt(value, field)} />,
              })),
              { header: t('ui.actions'), hideHeader: true, cell: ({ key }) => entries.buttonsOf(key) },
            ]}
          />
        )}
      </Card>
      {entries.dialog}
    </Section>
  );
}
