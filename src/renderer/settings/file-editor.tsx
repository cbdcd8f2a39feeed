import { clsx } from 'clsx';
import { RefreshCw } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { create } from 'zustand';
import { useCommand } from '../hub';
import { Button, ErrorNote, Section, toast } from '../ui';

/** Outlives the view, so that a look at a terminal loses no typing. `base` is the text that the edit began from. */
const useDraft = create<{ draft?: { base: string; text: string } }>(() => ({}));
const discard = (): void => useDraft.setState({ draft: undefined });

/** The whole of team.yaml as text, for whatever has no form. */
export function FileEditor({ text: inForce }: { text: string }): ReactNode {
  const { t } = useTranslation();
  const { draft } = useDraft();
  const replace = useCommand('config.replace');
  const reload = useCommand('contract.reload');
  const marked = useRef<HTMLDivElement>(null);
  const { base, text } = draft ?? { base: inForce, text: inForce };
  const mistakeLine = replace.error?.details.line;
  useEffect(() => void (mistakeLine && marked.current?.scrollIntoView({ block: 'nearest' })), [mistakeLine]);

  const save = async (): Promise<void> => {
    // A text area knows only LF.
    const saved = await replace.run({ base, text: base.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text });
    if (!saved) return;
    discard();
    toast.ok(t('settings.saved'));
  };
  const actions = draft ? (
    <>
      <Button
        onClick={() => {
          replace.reset();
          discard();
        }}
      >
        {t('settings.discard')}
      </Button>
      <Button variant="primary" busy={replace.pending} onClick={save}>
        {t('ui.save')}
      </Button>
    </>
  ) : (
    <Button
      icon={RefreshCw}
      busy={reload.pending}
      onClick={async () => (await reload.run({})) && toast.ok(t('settings.reloaded'))}
    >
      {t('settings.reload')}
    </Button>
  );

  return (
    <Section
      title=".team/team.yaml"
      hint={t('settings.fileHint')}
      actions={actions}
      className="min-h-0 flex-1 2xl:max-w-7xl!"
    >
      <ErrorNote error={draft ? replace.error : reload.error} />
      <div className="min-h-0 flex-1 overflow-auto rounded-lg border bg-sunken focus-within:border-accent">
        <div className="relative flex min-h-full w-max min-w-full font-mono text-xs leading-5">
          <div aria-hidden className="w-11 shrink-0 py-2 pr-3 text-right text-faint select-none">
            {text.split('\n').map((_, index) => {
              const wrong = index + 1 === mistakeLine;
              return (
                <div key={index} ref={wrong ? marked : undefined} className={clsx(wrong && 'font-bold text-danger')}>
                  {wrong && <div className="pointer-events-none absolute inset-x-0 h-5 bg-danger/15" />}
                  {index + 1}
                </div>
              );
            })}
          </div>
          <textarea
            aria-label="team.yaml"
            aria-invalid={mistakeLine !== undefined}
            spellCheck={false}
            wrap="off"
            value={text}
            onChange={(event) => useDraft.setState({ draft: { base, text: event.target.value } })}
            className="field-sizing-content grow resize-none overflow-hidden py-2 pr-4 outline-none"
          />
        </div>
      </div>
    </Section>
  );
}
