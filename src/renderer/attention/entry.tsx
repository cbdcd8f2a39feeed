import { ArrowRight } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { AttentionItem } from '../../shared/api/attention';
import { navigate, openTask, showAgent } from '../app/navigation';
import { useCommand } from '../hub';
import { AgentMenu, AgentName, Badge, Button, ErrorNote, Textarea, Time } from '../ui';
import { useNeedsYou } from './jump';

function Answers({ item }: { item: AttentionItem }): ReactNode {
  const { t } = useTranslation();
  const answer = useCommand('attention.answer');
  const [writing, setWriting] = useState<string>();
  const [text, setText] = useState('');
  const { key, actions, asks, agent, task, data } = item;
  const labelOf = (action: string): string => t(`attention.action.${action}`, { defaultValue: action });
  const leaveFor = (label: string, go: () => void): ReactNode => (
    <Button
      size="sm"
      variant="ghost"
      onClick={() => {
        useNeedsYou.setState({ open: false });
        go();
      }}
    >
      {label}
      <ArrowRight className="size-3" />
    </Button>
  );

  if (writing) {
    return (
      <form
        className="flex flex-col gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          void answer.run({ key, action: writing, value: text });
        }}
      >
        <Textarea
          autoFocus
          rows={2}
          aria-label={labelOf(writing)}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={({ key, metaKey, ctrlKey, currentTarget }) =>
            key === 'Enter' && (metaKey || ctrlKey) && currentTarget.form?.requestSubmit()
          }
        />
        <ErrorNote error={answer.error} />
        <div className="flex gap-1.5">
          <Button size="sm" variant="primary" type="submit" busy={answer.pending} disabled={!text.trim()}>
            {labelOf(writing)}
          </Button>
          <Button size="sm" onClick={() => setWriting(undefined)}>
            {t('ui.cancel')}
          </Button>
        </div>
      </form>
    );
  }

  return (
    <>
      <ErrorNote error={answer.error} />
      <div className="flex flex-wrap gap-1.5">
        {actions.map((action, index) => {
          const button = (onClick?: () => void) => (
            <Button
              key={action}
              size="sm"
              variant={index === 0 ? 'primary' : 'secondary'}
              busy={answer.pending}
              onClick={onClick}
            >
              {labelOf(action)}
            </Button>
          );
          if (asks?.[action] !== 'agent')
            return button(() => (asks?.[action] ? setWriting(action) : answer.run({ key, action })));
          return (
            <AgentMenu
              key={action}
              trigger={button()}
              except={agent}
              onPick={(value) => answer.run({ key, action, value })}
            />
          );
        })}
        <div className="ml-auto flex">
          {typeof data?.view === 'string' && leaveFor(t(`${data.view}.title`), () => navigate(String(data.view)))}
          {task && leaveFor(task, () => openTask(task))}
          {agent && leaveFor(t('attention.terminal'), () => showAgent(agent))}
        </div>
      </div>
    </>
  );
}

export function Entry({ item }: { item: AttentionItem }): ReactNode {
  const { t } = useTranslation();
  const element = useRef<HTMLLIElement>(null);
  const current = useNeedsYou(({ current }) => current === item.key);
  // The entry takes the focus, not its first button: an Enter meant for a terminal must not grant anything.
  useEffect(() => void (current && element.current?.focus()), [current]);
  return (
    <li
      ref={element}
      tabIndex={-1}
      aria-label={item.title}
      className="flex flex-col gap-2 p-3 outline-none focus:bg-sunken focus:shadow-[inset_2px_0_var(--color-accent)]"
    >
      <div className="flex items-center gap-2 text-xs">
        <Badge tone="warn">{t(`attention.kind.${item.kind}`, { defaultValue: t('attention.title') })}</Badge>
        {item.agent && <AgentName name={item.agent} />}
        <Time at={item.at} className="ml-auto text-faint" />
      </div>
      <p className="font-medium wrap-anywhere">{item.title}</p>
      {item.detail && (
        <pre
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
          tabIndex={0}
          className="max-h-40 overflow-y-auto rounded-md border bg-sunken px-2 py-1.5 text-xs whitespace-pre-wrap text-muted wrap-anywhere"
        >
          {item.detail}
        </pre>
      )}
      <Answers item={item} />
    </li>
  );
}
