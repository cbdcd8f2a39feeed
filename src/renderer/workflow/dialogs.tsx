import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { setParams } from '../app/navigation';
import { useCommand, useQuery } from '../hub';
import { currentLanguage } from '../i18n/language';
import { Checkbox, ErrorNote, Field, FormDialog, Segmented, Textarea } from '../ui';

const GOALS = ['run', 'analyze', 'design', 'schedule'] as const;

interface Closable {
  onClose(): void;
}

export function NewFeatureDialog({ onClose }: Closable): ReactNode {
  const { t } = useTranslation();
  const [text, setText] = useState('');
  const [goal, setGoal] = useState<(typeof GOALS)[number]>('run');
  const [designApproved, setDesignApproved] = useState(false);
  const command = useCommand(`workflow.${goal}`);
  const inputs = {
    run: { task: text, designApproved },
    analyze: { feature: text },
    design: { requirement: text },
    schedule: { task: text },
  };

  async function submit(): Promise<unknown> {
    const feature = await command.run(inputs[goal]);
    if (feature) setParams({ task: feature.id });
    return feature;
  }

  return (
    <FormDialog
      title={t('workflow.new')}
      submit={t('workflow.start')}
      command={command}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label={t('workflow.what')}>
        <Textarea
          required
          placeholder={t('workflow.example')}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </Field>
      <Segmented
        label={t('workflow.howFar')}
        value={goal}
        onChange={(next) => setGoal(next)}
        options={GOALS.map((value) => ({ value, label: t(`workflow.goal.${value}`) }))}
      />
      <p className="text-xs text-muted">{t(`workflow.goalHint.${goal}`)}</p>
      {goal === 'run' && (
        <Checkbox label={t('workflow.approveAhead')} checked={designApproved} onChange={setDesignApproved} />
      )}
    </FormDialog>
  );
}

interface TextDialogProps extends Closable {
  title: string;
  description?: string;
  submit: string;
  initial?: string;
  command: { pending: boolean; error?: { message: string } };
  onSubmit(text: string): Promise<unknown>;
}

/** Asks for one text, such as a design or what to change in it. */
export function TextDialog({ initial = '', onSubmit, ...dialog }: TextDialogProps): ReactNode {
  const [text, setText] = useState(initial);
  return (
    <FormDialog {...dialog} wide={initial !== ''} onSubmit={() => onSubmit(text)}>
      <Textarea
        required
        aria-label={dialog.title}
        className={initial && 'font-mono text-xs'}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
    </FormDialog>
  );
}

export function TemplateDialog({ onClose }: Closable): ReactNode {
  const { t } = useTranslation();
  const { data, error } = useQuery('workflow.template', { language: currentLanguage() });
  const save = useCommand('workflow.set_template');
  if (!data) return <ErrorNote error={error} className="m-4" />;
  return (
    <TextDialog
      key={data.text}
      title={t('workflow.template')}
      description={t('workflow.templateHint')}
      submit={t('ui.save')}
      initial={data.text}
      command={save}
      onSubmit={(text) => save.run({ text })}
      onClose={onClose}
    />
  );
}
