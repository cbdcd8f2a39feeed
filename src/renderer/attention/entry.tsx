import { type ReactNode, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import type { AttentionItem } from '../../shared/api/attention';
import { inert } from '../../shared/text';
import { hubWords } from '../i18n/hub-words';
import { AgentName, Badge, Time } from '../ui';
import { Answers } from './answers';
import { Detail } from './detail';
import { useNeedsYou } from './jump';
import { kindOf } from './words';

/** `next` is the key of the entry that takes the focus once this one is answered. */
export function Entry({ item, next }: { item: AttentionItem; next?: string }): ReactNode {
  const { t } = useTranslation();
  const element = useRef<HTMLLIElement>(null);
  const current = useNeedsYou(({ current }) => current === item.key);
  // The entry takes the focus, not its first button: an Enter meant for a terminal must not grant anything.
  useEffect(() => void (current && element.current?.focus()), [current]);
  const title = inert(hubWords(item.title));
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
      {item.detail && <Detail item={item} />}
      <Answers item={item} onAnswered={() => useNeedsYou.setState({ current: next })} />
    </li>
  );
}
