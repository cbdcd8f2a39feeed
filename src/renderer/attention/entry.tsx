import { clsx } from 'clsx';
import { type ReactNode, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import type { AttentionItem } from '../../shared/api/attention';
import { inert } from '../../shared/text';
import { hubWords } from '../i18n/hub-words';
import { AgentName, Badge, Markdown, Time } from '../ui';
import { Answers } from './answers';
import { useNeedsYou } from './jump';
import { detailOf, kindOf } from './words';

/** The kinds whose detail is commands, a diff or a program's output, and not prose. */
const VERBATIM = /^(permission|trust|dialog|agent_down|status_edit|landing_)/;

/** `next` is the key of the entry that takes the focus once this one is answered. */
export function Entry({ item, next }: { item: AttentionItem; next?: string }): ReactNode {
  const { t } = useTranslation();
  const element = useRef<HTMLLIElement>(null);
  const current = useNeedsYou(({ current }) => current === item.key);
  // The entry takes the focus, not its first button: an Enter meant for a terminal must not grant anything.
  useEffect(() => void (current && element.current?.focus()), [current]);
  const title = inert(hubWords(item.title));
  // A bare plan, which cannot be sent back, is a list of globs that Markdown would read as emphasis.
  const isDesign = item.kind === 'design' && item.actions.includes('send_back');
  return (
    <li
      ref={element}
      tabIndex={-1}
      aria-label={title}
      className="flex flex-col gap-2 p-3 outline-none focus:bg-sunken focus:shadow-[inset_2px_0_var(--color-accent)]"
    >
      <div className="flex items-center gap-2 text-xs">
        <Badge tone="warn">{kindOf(t, item)}</Badge>
        {item.agent && <AgentName name={item.agent} />}
        <Time at={item.at} className="ml-auto text-faint" />
      </div>
      <p className="font-medium wrap-anywhere">{title}</p>
      {item.detail && (
        <div
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
          tabIndex={0}
          className={clsx(
            'max-h-40 overflow-y-auto whitespace-pre-wrap text-muted wrap-anywhere',
            VERBATIM.test(item.kind) ? 'rounded-md border bg-sunken px-2 py-1.5 font-mono text-xs' : '-mt-1',
          )}
        >
          {isDesign ? <Markdown text={item.detail} className="whitespace-normal" /> : inert(detailOf(item))}
        </div>
      )}
      <Answers item={item} onAnswered={() => useNeedsYou.setState({ current: next })} />
    </li>
  );
}
