import { Check } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { TeamConfig } from '../../shared/config/team';
import { useCommand } from '../hub';
import { Card, FieldRow, Section } from '../ui';
import { Control } from './control';
import type { Group } from './forms';
import { type Setting, textAt, valueOfText } from './kinds';
import { problemAt } from './problem';

/** One setting, saved when it is chosen, on Enter, or when the focus leaves it. */
function Row({ setting, config, wide }: { setting: Setting; config: TeamConfig; wide: boolean }): ReactNode {
  const { t } = useTranslation();
  const set = useCommand('config.set');
  // Kept until the settings in force move on, so that the old value never flashes back after a save.
  const [draft, setDraft] = useState<{ text: string; over: TeamConfig; saved?: boolean }>();
  const inForce = textAt(config, setting);
  const text = draft && !(draft.saved && draft.over !== config) ? draft.text : inForce;

  const save = async (next: string): Promise<void> => {
    if (next === inForce) return set.reset();
    const done = await set.run({ changes: [{ path: setting.key.split('.'), value: valueOfText(setting, next) }] });
    if (done) setDraft({ text: textAt(done.config, setting), over: config, saved: true });
  };
  const change = (next: string): void => {
    setDraft({ text: next, over: config });
    if (setting.options) void save(next);
  };
  const name = `settings.field.${setting.key.replace(/^caps\.\w+\./, 'cap.')}`;
  const label = t(`${name}.label`);
  const error = problemAt(set.error, [setting.key], label) ?? set.error?.message;

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        void save(text);
      }}
    >
      <FieldRow label={label} hint={t(`${name}.hint`)} error={error} wide={wide}>
        <span role="status" className="absolute top-1.5 -left-5 flex text-ok">
          {draft?.saved && <Check aria-label={t('settings.saved')} />}
        </span>
        <Control setting={setting} config={config} text={text} onChange={change} onBlur={() => save(text)} />
      </FieldRow>
    </form>
  );
}

export function GroupForm({ group, config }: { group: Group; config: TeamConfig }): ReactNode {
  const { t } = useTranslation();
  const wide = group.settings.some(({ kind }) => kind === 'code' || kind === 'lines');
  return (
    <Section title={t(`settings.group.${group.id}.label`)} hint={t(`settings.group.${group.id}.hint`)}>
      <Card className="divide-y">
        {group.settings.map((setting) => (
          <Row key={setting.key} setting={setting} config={config} wide={wide} />
        ))}
      </Card>
    </Section>
  );
}
