import { type ReactNode, useCallback } from 'react';
import type { ChatPost } from '../../shared/api/chat';
import { findMentions, findTaskIds, namesIn } from '../../shared/mentions';
import { openTask } from '../app/navigation';
import { useQuery } from '../hub';
import { Markdown } from '../ui';

function marked(text: string, names: string[], tasks: string[]): ReactNode[] {
  const mentions = findMentions(text, names).filter(({ known }) => known);
  const ids = findTaskIds(text).filter(({ name }) => tasks.includes(name));
  const parts: ReactNode[] = [];
  let reached = 0;
  for (const found of [...mentions, ...ids].sort((a, b) => a.start - b.start)) {
    const { name, start, end } = found;
    if (start < reached) continue;
    const mark = ids.includes(found) ? (
      <button
        key={start}
        type="button"
        onClick={() => openTask(name)}
        className="text-accent underline underline-offset-2"
      >
        {name}
      </button>
    ) : (
      <span key={start} className="rounded bg-accent-soft px-0.5 font-medium text-accent">
        {text.slice(start, end)}
      </span>
    );
    parts.push(text.slice(reached, start), mark);
    reached = end;
  }
  return [...parts, text.slice(reached)];
}

/** A message's Markdown, with its mentions marked and its task ids as links. */
export function PostText({ post }: { post: ChatPost }): ReactNode {
  // As strings they stay equal from one answer of the hub to the next, so the text is parsed once.
  const names = namesIn(useQuery('agent.list', {}).data ?? []).join('\n');
  const tasks = post.tasks.join('\n');
  const decorate = useCallback((text: string) => marked(text, names.split('\n'), tasks.split('\n')), [names, tasks]);
  return <Markdown text={post.text} decorate={decorate} />;
}
