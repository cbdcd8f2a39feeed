import { clsx } from 'clsx';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import type { AttentionItem } from '../../shared/api/attention';
import { inert } from '../../shared/text';
import { Markdown } from '../ui';
import { detailOf } from './words';

/** The kinds whose detail is commands, a diff or a program's output, and not prose. */
const VERBATIM = /^(permission|trust|dialog|agent_down|status_edit|landing_)/;

const BOX = 'rounded-md border bg-sunken px-2 py-1.5';
const WRAPPED = 'whitespace-pre-wrap wrap-anywhere';

function lookOf(kind: string): string {
  // A terminal's screen is wrapped already, and its question is at the bottom, where a reversed column starts.
  if (kind === 'dialog') return clsx(BOX, 'flex flex-col-reverse font-mono text-2xs whitespace-pre');
  if (kind === 'design') return clsx(BOX, WRAPPED);
  return clsx(WRAPPED, VERBATIM.test(kind) ? [BOX, 'font-mono text-xs'] : '-mt-1');
}

export function Detail({ item }: { item: AttentionItem }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const [scrolls, setScrolls] = useState(false);
  useLayoutEffect(() => {
    const { scrollHeight = 0, clientHeight = 0, scrollWidth = 0, clientWidth = 0 } = box.current ?? {};
    setScrolls(scrollHeight > clientHeight || scrollWidth > clientWidth);
  });
  const detail = detailOf(item);
  // A bare plan, which cannot be sent back, is a list of globs that Markdown would read as emphasis.
  const isDesign = item.kind === 'design' && item.actions.includes('send_back');
  return (
    // The keyboard must reach what scrolls. Anything else would only stand between Tab and the answers.
    <div
      ref={box}
      tabIndex={scrolls ? 0 : undefined}
      className={clsx('max-h-40 overflow-auto text-muted', lookOf(item.kind))}
    >
      {isDesign ? <Markdown text={detail} className="whitespace-normal" /> : inert(detail)}
    </div>
  );
}
