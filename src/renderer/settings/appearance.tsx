import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { askToNotify } from '../attention/use-notifications';
import { useTerminalSettings } from '../terminal/settings';
import { Card, FieldRow, Section, Select, usePreferences } from '../ui';

const FONT_SIZES = [10, 11, 12, 13, 14, 16, 18, 20];

interface ChoiceProps<Value extends string> {
  name: string;
  value: Value;
  values: readonly Value[];
  onChange(value: Value): void;
}

function Choice<Value extends string>({ name, values, ...select }: ChoiceProps<Value>): ReactNode {
  const { t } = useTranslation();
  const options = values.map((value) => ({ value, label: t(`settings.choice.${value}`, { defaultValue: value }) }));
  return (
    <FieldRow label={t(`settings.field.${name}.label`)} hint={t(`settings.field.${name}.hint`)}>
      <Select options={options} {...select} />
    </FieldRow>
  );
}

export function Appearance(): ReactNode {
  const { t } = useTranslation();
  const { theme, language, notifications } = usePreferences();
  const { fontSize, renderer, followTheme } = useTerminalSettings();
  return (
    <Section title={t('settings.page.appearance')} hint={t('settings.appearanceHint')}>
      <Card className="divide-y">
        <Choice
          name="theme"
          value={theme}
          values={['system', 'light', 'dark']}
          onChange={(next) => usePreferences.setState({ theme: next })}
        />
        <Choice
          name="language"
          value={language}
          values={['system', 'en', 'zh']}
          onChange={(next) => usePreferences.setState({ language: next })}
        />
        <Choice
          name="notifications"
          value={notifications ? 'on' : 'off'}
          values={['on', 'off']}
          onChange={(next) => {
            usePreferences.setState({ notifications: next === 'on' });
            askToNotify();
          }}
        />
        <Choice
          name="fontSize"
          value={String(fontSize)}
          values={[...new Set([...FONT_SIZES, fontSize])].sort((a, b) => a - b).map(String)}
          onChange={(next) => useTerminalSettings.setState({ fontSize: Number(next) })}
        />
        <Choice
          name="followTheme"
          value={followTheme ? 'on' : 'off'}
          values={['on', 'off']}
          onChange={(next) => useTerminalSettings.setState({ followTheme: next === 'on' })}
        />
        <Choice
          name="renderer"
          value={renderer}
          values={['auto', 'webgl', 'dom']}
          onChange={(next) => useTerminalSettings.setState({ renderer: next })}
        />
      </Card>
    </Section>
  );
}
