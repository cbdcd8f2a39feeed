import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Input as CommandInput } from '../../shared/api';
import type { TeamConfig } from '../../shared/config/team';
import { sameName } from '../../shared/names';
import { useCommand } from '../hub';
import { Field, FormDialog, Input } from '../ui';
import { Control } from './control';
import type { Collection } from './forms';
import { type Draft, type Setting, textAt, valueOfText } from './kinds';
import { problemAt } from './problem';

export interface Entry {
  key: string | number;
  name: string;
  value: unknown;
}

interface DialogProps {
  collection: Collection;
  config: TeamConfig;
  onClose(): void;
}

const isLong = ({ key, kind }: Setting): boolean => key === 'run' || ['prose', 'pairs', 'keywords'].includes(kind);

/** Adds an entry, or changes just those of its fields that the person changed. */
export function EntryDialog({ collection, config, entry, onClose }: DialogProps & { entry?: Entry }): ReactNode {
  const { t } = useTranslation();
  const { id, fields } = collection;
  const set = useCommand('config.set');
  const [name, setName] = useState('');
  const initial = (field: Setting): string =>
    textAt(entry?.value, field) || field.initial || (field.required && field.options?.(config)[0]) || '';
  const [draft, setDraft] = useState<Draft>(() => Object.fromEntries(fields.map((f) => [f.key, initial(f)])));
  const existing = config[id];
  const taken = Object.keys(existing).some((key) => sameName(key, name.trim()));
  const shown = fields.filter(({ applies }) => applies?.(draft) ?? true);
  const read = (field: Setting): unknown => valueOfText(field, draft[field.key] ?? '');

  const path = [id, entry?.key ?? (Array.isArray(existing) ? existing.length : name.trim())];
  const labelOf = ({ key }: Setting): string => t(`settings.field.${key}.label`);
  const problemOf = (field: Setting): string | undefined => problemAt(set.error, [...path, field.key], labelOf(field));
  const nameProblem =
    !entry && set.error?.details.field === path.join('.') ? problemAt(set.error, path, t('settings.name')) : undefined;
  const isPlaced = nameProblem !== undefined || shown.some(problemOf);

  const changes = (): CommandInput<'config.set'>['changes'] => {
    if (entry) {
      const changed = fields.filter((field) => draft[field.key] !== textAt(entry.value, field));
      return changed.map((field) => ({ path: [...path, field.key], value: read(field) }));
    }
    const value = Object.fromEntries(shown.map((f) => [f.key, read(f)]).filter(([, given]) => given !== undefined));
    return [{ path, value }];
  };
  const submit = async (): Promise<unknown> => (taken ? undefined : set.run({ changes: changes() }));
  const change = ({ key, resets = [] }: Setting, text: string): void =>
    setDraft({ ...draft, ...Object.fromEntries(resets.map((other) => [other, ''])), [key]: text });

  return (
    <FormDialog
      title={entry ? t('settings.edit', { name: entry.name }) : t(`settings.group.${id}.add`)}
      description={entry && id === 'agents' ? t('settings.restarts') : undefined}
      submit={t('ui.save')}
      wide
      command={{ pending: set.pending, error: isPlaced ? undefined : set.error }}
      onSubmit={submit}
      onClose={onClose}
    >
      <div className="grid grid-cols-2 gap-x-4 gap-y-3">
        {!entry && !Array.isArray(existing) && (
          <Field label={t('settings.name')} error={taken && !set.pending ? t('settings.taken') : nameProblem}>
            <Input
              required
              value={name}
              onChange={(event) => {
                set.reset();
                setName(event.target.value);
              }}
            />
          </Field>
        )}
        {shown.map((field) => (
          <Field
            key={field.key}
            className={isLong(field) ? 'col-span-2' : undefined}
            label={labelOf(field)}
            error={problemOf(field)}
            hint={t(`settings.field.${field.key}.hint`)}
          >
            <Control
              setting={field}
              config={config}
              text={draft[field.key] ?? ''}
              onChange={(text) => change(field, text)}
            />
          </Field>
        ))}
      </div>
    </FormDialog>
  );
}

export function RemoveDialog({ collection: { id }, entry, onClose }: DialogProps & { entry: Entry }): ReactNode {
  const { t } = useTranslation();
  const set = useCommand('config.set');
  // This one also clears the fallbacks that name the agent.
  const removeAgent = useCommand('agent.remove');
  const isAgent = id === 'agents';
  return (
    <FormDialog
      danger
      title={t('settings.removeNamed', { name: entry.name })}
      description={t(isAgent ? 'settings.removeAgentHint' : 'settings.removeHint')}
      submit={t('settings.remove')}
      command={isAgent ? removeAgent : set}
      onSubmit={() =>
        isAgent ? removeAgent.run({ agent: entry.name }) : set.run({ changes: [{ path: [id, entry.key] }] })
      }
      onClose={onClose}
    />
  );
}
