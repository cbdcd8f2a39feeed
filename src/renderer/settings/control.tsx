import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { TeamConfig } from '../../shared/config/team';
import { Input, Select, Textarea } from '../ui';
import type { Setting } from './kinds';

interface ControlProps {
  setting: Setting;
  config: TeamConfig;
  text: string;
  onChange(text: string): void;
  onBlur?(): void;
}

export function Control({ setting, config, text, onChange, onBlur }: ControlProps): ReactNode {
  const { t } = useTranslation();
  const { kind, required, example, options, unset = 'settings.unset' } = setting;
  if (options) {
    const values = [...new Set([...(required ? [] : ['']), ...options(config), text])];
    const labelled = values.map((value) => ({ value, label: value || t(unset) }));
    return <Select value={text} onChange={onChange} options={labelled} />;
  }
  const Box = ['prose', 'lines', 'pairs'].includes(kind) ? Textarea : Input;
  return (
    <Box
      value={text}
      required={required}
      spellCheck={false}
      placeholder={kind === 'cap' ? t('settings.noCap') : example}
      onChange={(event) => onChange(event.target.value)}
      onBlur={onBlur}
      className={clsx(['code', 'words', 'lines'].includes(kind) ? 'font-mono text-xs' : 'tabular-nums')}
    />
  );
}
