import { clsx } from 'clsx';
import { ChevronRight } from 'lucide-react';
import { type ChangeEventHandler, type ComponentProps, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { create } from 'zustand';
import { MAX_TITLE_CHARS } from '../../shared/limits';
import { type Card, PRIORITIES } from '../../shared/task';
import { useCommand } from '../hub';
import { Button, Dialog, ErrorNote, Field, Input, Select, Textarea } from '../ui';
import { changesOf, type Draft, draftOf } from './draft';
import { OwnerSelect } from './owner-select';
import { closeDialog } from './state';

/** A new task's text outlives its dialog, so that a stray Escape loses nothing. */
const useUnsaved = create<Draft>(() => draftOf());

/** As tall as the input beside it, until it holds a second line. */
function Lines({ className, ...rest }: ComponentProps<'textarea'>): ReactNode {
  return <Textarea rows={1} className={clsx('py-[3px]!', className)} style={{ minHeight: 28 }} {...rest} />;
}

function Fields({ draft, set }: { draft: Draft; set(changes: Partial<Draft>): void }): ReactNode {
  const { t } = useTranslation();
  const bind = (
    name: keyof Draft,
  ): { value: string; onChange: ChangeEventHandler<HTMLInputElement | HTMLTextAreaElement> } => ({
    value: draft[name],
    onChange: (event) => set({ [name]: event.target.value }),
  });
  const [detailed] = useState(() => !!(draft.successCriteria || draft.uses || draft.deadline || draft.model));
  return (
    <>
      <Field label={t('board.field.title')}>
        <Input required maxLength={MAX_TITLE_CHARS} {...bind('title')} />
      </Field>
      <Field label={t('board.field.brief')}>
        <Textarea rows={3} placeholder={t('board.hint.brief')} {...bind('brief')} />
      </Field>
      <div className="grid grid-cols-2 gap-3">
        <Field label={t('board.field.owner')}>
          <OwnerSelect none={t('board.byRouting')} value={draft.owner} onChange={(owner) => set({ owner })} />
        </Field>
        <Field label={t('board.field.priority')}>
          <Select
            value={draft.priority}
            onChange={(priority) => set({ priority })}
            options={PRIORITIES.map((value) => ({ value, label: t(`board.priority.${value}`) }))}
          />
        </Field>
        <Field label={t('board.field.files')} hint={t('board.hint.files')}>
          <Lines className="font-mono text-xs/5" placeholder="src/api/**" {...bind('files')} />
        </Field>
        <Field label={t('board.field.dependencies')} hint={t('board.hint.dependencies')}>
          <Input placeholder="T1, T2" {...bind('dependencies')} />
        </Field>
      </div>
      <details open={detailed} className="group">
        <summary className="flex w-fit items-center gap-1 rounded text-xs font-medium text-muted select-none hover:text-fg">
          <ChevronRight className="group-open:rotate-90" />
          {t('board.moreFields')}
        </summary>
        <div className="mt-3 grid grid-cols-2 gap-3">
          <Field label={t('board.field.successCriteria')}>
            <Lines {...bind('successCriteria')} />
          </Field>
          <Field label={t('board.field.uses')} hint={t('board.hint.uses')}>
            <Lines className="font-mono text-xs/5" placeholder="POST /api/login" {...bind('uses')} />
          </Field>
          <Field label={t('board.field.deadline')}>
            <Input type="datetime-local" max="9999-12-31T23:59" {...bind('deadline')} />
          </Field>
          <Field label={t('board.field.model')}>
            <Input placeholder={t('board.hint.model')} {...bind('model')} />
          </Field>
        </div>
      </details>
    </>
  );
}

/** Creates a task, or edits the one given. */
export function TaskForm({ task }: { task?: Card }): ReactNode {
  const { t } = useTranslation();
  const [edited, setEdited] = useState(() => draftOf(task));
  const unsaved = useUnsaved();
  const draft = task ? edited : unsaved;
  const create = useCommand('task.create');
  const update = useCommand('task.update');
  const dispatch = useCommand('task.dispatch', { toast: true });
  const busy = create.pending || update.pending;

  async function save(start = false): Promise<void> {
    if (busy) return;
    const changes = changesOf(draft, draftOf(task));
    const saved = await (task
      ? update.run({ ...changes, task: task.id })
      : create.run({ ...changes, title: draft.title }));
    if (!saved) return;
    closeDialog();
    if (!task) useUnsaved.setState(draftOf());
    if (start) await dispatch.run({ task: saved.id });
  }

  const footer = (
    <>
      <Button onClick={closeDialog}>{t('ui.cancel')}</Button>
      {!task && (
        <Button disabled={!draft.title.trim()} onClick={() => save(true)}>
          {t('board.createAndDispatch')}
        </Button>
      )}
      <Button type="submit" variant="primary" busy={busy}>
        {t(task ? 'ui.save' : 'board.create')}
      </Button>
    </>
  );
  const title = task ? t('board.editNamed', { id: task.id }) : t('board.newTask');
  return (
    <Dialog title={title} onClose={closeDialog} onSubmit={save} footer={footer}>
      <Fields draft={draft} set={task ? (changes) => setEdited({ ...edited, ...changes }) : useUnsaved.setState} />
      <ErrorNote error={create.error ?? update.error} className="sticky bottom-0" />
    </Dialog>
  );
}
