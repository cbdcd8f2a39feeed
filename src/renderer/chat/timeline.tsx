import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown } from 'lucide-react';
import { memo, type ReactNode, useEffect, useEffectEvent, useRef, useState, useSyncExternalStore } from 'react';
import { useTranslation } from 'react-i18next';
import type { Output } from '../../shared/api';
import { call, useQuery } from '../hub';
import { Button } from '../ui';
import { Post } from './post';

const PAGE_POSTS = 50;
const USUAL_POST_PX = 56;
const NEAR_END_PX = 48;

/** A place to scroll to: a message, or the end. Each new object scrolls again. */
export interface Goal {
  seq?: number;
}

/** Seqs have no gaps, so a row knows its page. Rows of one page share one read, and a page out of sight is dropped. */
const Row = memo(({ seq, found, firstNew }: { seq: number; found: boolean; firstNew: boolean }): ReactNode => {
  const { t } = useTranslation();
  const place = (seq - 1) % PAGE_POSTS;
  const post = useQuery('chat.history', { after: seq - 1 - place, limit: PAGE_POSTS }).data?.[place];
  return (
    <>
      {firstNew && (
        <p className="flex items-center gap-2 px-2 text-2xs font-semibold text-accent before:h-px before:flex-1 before:bg-accent">
          {t('chat.new')}
        </p>
      )}
      {post ? <Post post={post} found={found} /> : <div style={{ height: USUAL_POST_PX }} />}
    </>
  );
});

function isNearEnd(list: HTMLElement | null): boolean {
  return list !== null && list.scrollHeight - list.scrollTop - list.clientHeight <= NEAR_END_PX;
}

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}

export function Timeline({ summary, goal }: { summary: Output<'chat.summary'>; goal: Goal | undefined }): ReactNode {
  const { t } = useTranslation();
  const { last, cursor, unread, firstUnread } = summary;
  const scroller = useRef<HTMLDivElement>(null);
  const [firstNew, setFirstNew] = useState(firstUnread);
  const [atEnd, setAtEnd] = useState(firstUnread === null);
  const reading = useSyncExternalStore(onVisibilityChange, () => !document.hidden) && atEnd;
  const rows = useVirtualizer({
    count: last,
    getScrollElement: () => scroller.current,
    estimateSize: () => USUAL_POST_PX,
    initialOffset: ((firstUnread ?? last) - 1) * USUAL_POST_PX,
    anchorTo: 'end',
    followOnAppend: true,
    scrollEndThreshold: NEAR_END_PX,
    overscan: 6,
    paddingStart: 8,
    paddingEnd: 8,
  });
  const height = rows.getTotalSize();
  // A list too short to scroll never raises a scroll event.
  useEffect(() => setAtEnd((was) => was || isNearEnd(scroller.current)), [height]);

  const scroll = useEffectEvent((): void => {
    const seq = goal ? goal.seq : firstUnread;
    if (seq) rows.scrollToIndex(seq - 1, { align: goal ? 'center' : 'start' });
    else rows.scrollToEnd();
  });
  useEffect(() => scroll(), [goal]);

  useEffect(() => {
    if (firstUnread === null) return;
    // What the hub was away for is marked with the next message.
    if (reading) call('chat.mark_read', { cursor }).catch(() => undefined);
    else setFirstNew(firstUnread);
  }, [reading, firstUnread, cursor]);

  return (
    <div className="relative min-h-0 flex-1">
      <section
        ref={scroller}
        aria-label={t('chat.messages')}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        tabIndex={0}
        onScroll={({ currentTarget }) => setAtEnd(isNearEnd(currentTarget))}
        className="h-full overflow-y-auto px-4 [overflow-anchor:none] [scrollbar-gutter:stable_both-edges]"
      >
        <div className="relative mx-auto max-w-3xl" style={{ height }}>
          {rows.getVirtualItems().map(({ index, start }) => (
            <div
              key={index}
              ref={rows.measureElement}
              data-index={index}
              className="absolute inset-x-0"
              style={{ top: start }}
            >
              <Row seq={index + 1} found={goal?.seq === index + 1} firstNew={firstNew === index + 1} />
            </div>
          ))}
        </div>
      </section>
      {!atEnd && (
        <Button
          size="sm"
          variant={unread > 0 ? 'primary' : 'secondary'}
          icon={ArrowDown}
          onClick={() => rows.scrollToEnd()}
          className="absolute inset-x-0 bottom-2 mx-auto w-fit shadow-pop"
        >
          {t(unread > 0 ? 'chat.toNew' : 'chat.toLatest')}
        </Button>
      )}
    </div>
  );
}
