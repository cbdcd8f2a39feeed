import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { FieldRow } from '../../shared/api/status';
import { jsonOrText } from '../../shared/text';
import { useCommand, useQuery } from '../hub';
import { AgentName, Button, ErrorNote, Field, FormDialog, Input, Section, Sheet, Table, Textarea, Time } from '../ui';
import { Value } from './value';

interface FieldProps {
  row: FieldRow;
  /** Of the tree that the row came from. */
  etag: string;
}

function Editor({ row: { path, value, choices }, etag }: FieldProps): ReactNode {
  const { t } = useTranslation();
  const set = useCommand('state.set');
  // The etag is the one from when typing began, so that an agent's write since then is not lost unseen.
  const [draft, setDraft] = useState<{ text: string; etag: string }>();

  async function save(next: unknown, ifMatch: string): Promise<void> {
    const saved = await set.run({ path, value: next, ifMatch });
    setDraft(saved ? undefined : draft && { ...draft, etag });
  }

  return (
    <div className="flex flex-col gap-2">
      {choices ? (
        <div className="flex flex-wrap items-center gap-2">
          <Value value={value} />
          <span className="ml-auto text-xs text-muted">{t(choices.length ? 'status.changeTo' : 'status.final')}</span>
          {choices
            .filter((choice) => choice !== value)
            .map((choice) => (
              <Button key={String(choice)} size="sm" busy={set.pending} onClick={() => save(choice, etag)}>
                {String(choice)}
              </Button>
            ))}
        </div>
      ) : (
        <>
          <Field label={t('status.value')} hint={t('status.valueHint')}>
            <Textarea
              rows={1}
              className="font-mono text-xs"
              value={draft?.text ?? JSON.stringify(value, null, 2)}
              onChange={(event) => setDraft({ etag, ...draft, text: event.target.value })}
            />
          </Field>
          <Button
            variant="primary"
            className="self-end"
            disabled={!draft}
            busy={set.pending}
            onClick={() => draft && save(jsonOrText(draft.text), draft.etag)}
          >
            {t('ui.save')}
          </Button>
        </>
      )}
      <ErrorNote error={set.error} />
    </div>
  );
}

export function FieldSheet({ row, etag, onClose }: FieldProps & { onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const history = useQuery('state.history', { path: row.path });
  const unset = useCommand('state.unset', { toast: true });
  const footer = (
    <Button busy={unset.pending} onClick={() => unset.run({ path: row.path, ifMatch: etag })}>
      {t('status.remove')}
    </Button>
  );
  return (
    <Sheet
      title={row.path}
      description={t('status.ownedBy', { owners: row.owners.join(', ') || t('status.noOwner') })}
      footer={footer}
      onClose={onClose}
    >
      {row.value !== undefined && <Editor row={row} etag={etag} />}
      <Section title={t('status.history')}>
        <ErrorNote error={history.error} />
        <div className="-mx-4 [&_thead]:-top-1">
          <Table
            label={t('status.history')}
            rows={history.data ?? []}
            rowKey={({ revision, path }) => `${revision} ${path}`}
            columns={[
              { header: t('status.changed'), cell: ({ at }) => <Time at={at} seconds className="text-muted" /> },
              { header: t('status.by'), cell: ({ writer }) => <AgentName name={writer} /> },
              {
                header: t('status.value'),
                className: 'w-3/5',
                cell: ({ path, before, value }) => (
                  <>
                    {path !== row.path && <div className="font-mono text-2xs text-faint wrap-anywhere">{path}</div>}
                    <Value value={before} /> <span className="text-faint">→</span> <Value value={value} />
                  </>
                ),
              },
            ]}
          />
        </div>
      </Section>
    </Sheet>
  );
}

export function NewFieldDialog({ onClose }: { onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const set = useCommand('state.set');
  const [path, setPath] = useState('');
  const [text, setText] = useState('');
  return (
    <FormDialog
      title={t('status.newField')}
      submit={t('ui.save')}
      command={set}
      onSubmit={() => set.run({ path: path.trim(), value: jsonOrText(text) })}
      onClose={onClose}
    >
      <Field label={t('status.field')} hint={t('status.pathHint')}>
        <Input required value={path} onChange={(event) => setPath(event.target.value)} />
      </Field>
      <Field label={t('status.value')} hint={t('status.valueHint')}>
        <Input value={text} onChange={(event) => setText(event.target.value)} />
      </Field>
    </FormDialog>
  );
}
