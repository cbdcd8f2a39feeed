import { SendHorizontal } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { useTranslation } from 'react-i18next';
import { useCommand, useQuery } from '../hub';
import { ErrorNote, IconButton, isComposing } from '../ui';
import { type Choice, completionsOf, GROUPS } from './completion';
import { CompletionList, LIST_ID } from './completion-list';
import { COMPOSER_ID, setDraft, useDraft } from './draft';

export function Composer({ onSent }: { onSent(): void }): ReactNode {
  const { t } = useTranslation();
  const field = useRef<HTMLTextAreaElement>(null);
  const text = useDraft((draft) => draft.text);
  const agents = useQuery('agent.list', {}).data ?? [];
  const coordinator = useQuery('config.get', {}).data?.config.coordinator ?? agents[0]?.name;
  const sending = useCommand('chat.send');
  const [caret, setCaret] = useState(0);
  const [index, setIndex] = useState(0);
  const { start, choices } = completionsOf(text.slice(0, caret), [...agents, ...GROUPS]);
  const active = choices[index] ?? choices[0];

  function pick({ name }: Choice): void {
    const head = `${text.slice(0, start)}@${name} `;
    flushSync(() => {
      setDraft(head + text.slice(caret).replace(/^ /, ''));
      setCaret(head.length);
    });
    field.current?.setSelectionRange(head.length, head.length);
  }

  /** The field empties at once, so a second Enter finds nothing to send. A refusal puts the words back. */
  async function send(): Promise<void> {
    const draft = useDraft.getState();
    if (!draft.text.trim()) return;
    setDraft('');
    if (await sending.run(draft)) return onSent();
    const typedSince = useDraft.getState().text;
    if (typedSince) setDraft(`${draft.text}\n${typedSince}`);
    else useDraft.setState(draft);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event.nativeEvent) || event.shiftKey) return;
    const move = (step: number): void => setIndex((index + step + choices.length) % choices.length);
    const keys: Record<string, () => unknown> = active
      ? {
          ArrowDown: () => move(1),
          ArrowUp: () => move(-1),
          Enter: () => pick(active),
          Tab: () => pick(active),
          Escape: () => setCaret(0),
        }
      : { Enter: send };
    if (event.key in keys) event.preventDefault();
    keys[event.key]?.();
  }

  return (
    <div className="flex flex-col gap-2">
      <ErrorNote error={sending.error} />
      <div className="relative flex items-end gap-1 rounded-lg border border-line-strong bg-surface p-1.5 focus-within:border-accent">
        {active && <CompletionList choices={choices} active={active} onPick={pick} />}
        <textarea
          ref={field}
          id={COMPOSER_ID}
          // biome-ignore lint/a11y/noAutofocus: people come to this view to write
          autoFocus
          rows={1}
          aria-label={t('chat.message')}
          aria-autocomplete="list"
          aria-controls={active && LIST_ID}
          aria-activedescendant={active && `${LIST_ID}-${active.name}`}
          placeholder={t('chat.placeholder', { coordinator })}
          value={text}
          onKeyDown={onKeyDown}
          onClick={({ currentTarget }) => setCaret(currentTarget.selectionStart)}
          onKeyUp={({ key, currentTarget }) =>
            /Left|Right|Home|End/.test(key) && setCaret(currentTarget.selectionStart)
          }
          onBlur={() => setCaret(0)}
          onChange={({ target }) => {
            setDraft(target.value);
            setCaret(target.selectionStart);
            setIndex(0);
            sending.reset();
          }}
          className="field-sizing-content max-h-56 min-w-0 flex-1 resize-none px-1.5 py-1 outline-none"
        />
        <IconButton
          variant="primary"
          icon={SendHorizontal}
          label={t('chat.send')}
          disabled={!text.trim()}
          onClick={send}
        />
      </div>
    </div>
  );
}
