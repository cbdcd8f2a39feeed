import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { BOUND_RUNTIMES, type Card } from '../../shared/task';
import { useCommand } from '../hub';
import { Field, FormDialog, Input, Select } from '../ui';

/** Ties a task to a run that Bullpen did not start. */
export function BindDialog({ task: { id }, onClose }: { task: Card; onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const bind = useCommand('runs.bind');
  const [ref, setRef] = useState('');
  const [runtime, setRuntime] = useState<(typeof BOUND_RUNTIMES)[number]>('process');
  const [command, setCommand] = useState('');
  const [log, setLog] = useState('');
  return (
    <FormDialog
      title={t('runs.bind.title', { id })}
      description={t('runs.bind.description')}
      submit={t('runs.bind.submit')}
      command={bind}
      onClose={onClose}
      onSubmit={() =>
        bind.run({ task: id, ref, runtime, command: command.trim() || undefined, log: log.trim() || undefined })
      }
    >
      <Field label={t('runs.bind.ref')} hint={t('runs.bind.refHint')}>
        <Input required value={ref} onChange={(event) => setRef(event.target.value)} />
      </Field>
      <Field label={t('runs.bind.runtime')}>
        <Select<typeof runtime>
          value={runtime}
          onChange={setRuntime}
          options={BOUND_RUNTIMES.map((value) => ({ value, label: t(`runs.runtime.${value}`) }))}
        />
      </Field>
      <Field label={t('runs.fact.command')} hint={t('runs.bind.commandHint')}>
        <Input className="font-mono text-xs" value={command} onChange={(event) => setCommand(event.target.value)} />
      </Field>
      <Field label={t('runs.bind.log')} hint={t('runs.bind.logHint')}>
        <Input className="font-mono text-xs" value={log} onChange={(event) => setLog(event.target.value)} />
      </Field>
    </FormDialog>
  );
}
