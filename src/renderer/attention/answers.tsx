import { ArrowRight } from 'lucide-react';
import type { MouseEvent, ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { create } from 'zustand';
import type { AttentionItem } from '../../shared/api/attention';
import { navigate, openTask, showAgent } from '../app/navigation';
import { useCommand } from '../hub';
import { AgentMenu, Button, ErrorNote, submitOnModEnter, Textarea, useAgentNames } from '../ui';
import { useNeedsYou } from './jump';
import { answerOf } from './words';

/** Answers being written, by the entry's key. They outlive the list, which closes on any click outside it. */
const useDrafts = create<Record<string, { action: string; text: string } | undefined>>(() => ({}));

function Link({ label, go }: { label: string; go(): void }): ReactNode {
  const leave = (): void => {
    useNeedsYou.setState({ open: false });
    go();
  };
  return (
    <Button size="sm" variant="ghost" onClick={leave}>
      {label}
      <ArrowRight className="size-3" />
    </Button>
  );
}

export function Answers({ item, onAnswered }: { item: AttentionItem; onAnswered(): void }): ReactNode {
  const { t } = useTranslation();
  const { key, actions, asks, agent, task, data } = item;
  const command = useCommand('attention.answer');
  const onTeam = useAgentNames();
  const draft = useDrafts((drafts) => drafts[key]);
  const labelOf = (action: string): string => answerOf(t, item, action);
  const write = (action: string, text: string): void => useDrafts.setState({ [key]: { action, text } });
  const discard = (): void => useDrafts.setState({ [key]: undefined });
  const answer = async (action: string, value?: string): Promise<void> => {
    if (!(await command.run({ key, action, value }))) return;
    discard();
    onAnswered();
  };

  if (draft) {
    return (
      <form
        className="flex flex-col gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          void answer(draft.action, draft.text);
        }}
      >
        <Textarea
          autoFocus
          rows={2}
          aria-label={labelOf(draft.action)}
          value={draft.text}
          onChange={(event) => write(draft.action, event.target.value)}
          onKeyDown={submitOnModEnter}
        />
        <ErrorNote error={command.error} />
        <div className="flex gap-1.5">
          <Button size="sm" variant="primary" type="submit" busy={command.pending} disabled={!draft.text.trim()}>
            {labelOf(draft.action)}
          </Button>
          <Button size="sm" onClick={discard}>
            {t('ui.cancel')}
          </Button>
        </div>
      </form>
    );
  }

  const buttonFor = (action: string, index: number): ReactNode => {
    const button = (onClick?: (click: MouseEvent) => unknown): ReactElement => (
      <Button
        key={action}
        size="sm"
        variant={index === 0 ? 'primary' : 'secondary'}
        busy={command.pending}
        onClick={onClick}
      >
        {labelOf(action)}
      </Button>
    );
    if (asks?.[action] === 'text') return button(() => write(action, ''));
    // The second click of a double click would land on the entry that has moved up, and grant it unread.
    if (!asks?.[action]) return button((click) => click.detail <= 1 && answer(action));
    return <AgentMenu key={action} trigger={button()} except={agent} onPick={(name) => answer(action, name)} />;
  };

  return (
    <>
      <ErrorNote error={command.error} />
      <div className="flex flex-wrap gap-1.5">
        {actions.map(buttonFor)}
        <div className="ml-auto flex">
          {typeof data?.view === 'string' && (
            <Link label={t(`${data.view}.title`)} go={() => navigate(String(data.view), { task })} />
          )}
          {task && <Link label={task} go={() => openTask(task)} />}
          {agent && onTeam.includes(agent) && <Link label={t('attention.terminal')} go={() => showAgent(agent)} />}
        </div>
      </div>
    </>
  );
}
