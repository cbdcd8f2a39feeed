import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type Card, RUNTIMES, type Runtime } from '../../shared/task';
import { useCommand } from '../hub';
import { Field, FormDialog, Input, Select, Textarea } from '../ui';
import { OwnerSelect } from './owner-select';
import { closeDialog } from './state';

/** Dispatch with a choice of agent and runtime. */
export function DispatchDialog({ task }: { task: Card }): ReactNode {
  const { t } = useTranslation();
  const dispatch = useCommand('task.dispatch');
  const [agent, setAgent] = useState('');
  const [runtime, setRuntime] = useState(task.runtime);
  const [command, setCommand] = useState(task.command ?? '');
  const takesCommand = runtime !== 'terminal' && runtime !== 'headless';
  return (
    <FormDialog
      title={t('board.dispatchNamed', { id: task.id })}
      description={task.title}
      submit={t('board.dispatch')}
      command={dispatch}
      onClose={closeDialog}
      onSubmit={() =>
        dispatch.run({
          task: task.id,
          agent: agent || undefined,
          runtime: runtime === task.runtime ? undefined : runtime,
          command: (takesCommand && command) || undefined,
        })
      }
    >
      <Field label={t('board.field.owner')}>
        <OwnerSelect
          none={task.owner ? t('board.keepOwner', { owner: task.owner }) : t('board.byRouting')}
          value={agent}
          onChange={setAgent}
        />
      </Field>
      <Field label={t('board.field.runtime')} hint={t(`board.runtime.${runtime}`)}>
        <Select<Runtime>
          value={runtime}
          onChange={setRuntime}
          options={RUNTIMES.map((value) => ({ value, label: t(`runs.runtime.${value}`) }))}
        />
      </Field>
      {takesCommand && (
        <Field label={t('board.field.command')}>
          <Input
            className="font-mono text-xs"
            required={runtime !== 'acp'}
            value={command}
            onChange={(event) => setCommand(event.target.value)}
          />
        </Field>
      )}
    </FormDialog>
  );
}

/** A deed that needs the person's reason. */
export function ReasonDialog({ kind, task }: { kind: 'sendBack' | 'block' | 'fail'; task: Card }): ReactNode {
  const { t } = useTranslation();
  const update = useCommand('task.update');
  const sendBack = useCommand('landing.send_back');
  const [reason, setReason] = useState('');
  const deeds = {
    sendBack: () => sendBack.run({ task: task.id, text: reason }),
    block: () => update.run({ task: task.id, blocked: reason }),
    fail: () => update.run({ task: task.id, status: 'failed', log: reason }),
  };
  return (
    <FormDialog
      title={t(`board.reason.${kind}.title`, { id: task.id })}
      description={task.title}
      submit={t(`board.reason.${kind}.submit`)}
      danger={kind === 'fail'}
      command={kind === 'sendBack' ? sendBack : update}
      onClose={closeDialog}
      onSubmit={deeds[kind]}
    >
      <Field label={t(`board.reason.${kind}.label`)}>
        <Textarea required value={reason} onChange={(event) => setReason(event.target.value)} />
      </Field>
    </FormDialog>
  );
}
