import { useVirtualizer } from '@tanstack/react-virtual';
import { clsx } from 'clsx';
import { ArrowUp } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { LoggedEvent } from '../../shared/api/hub';
import { useParams } from '../app/navigation';
import { AgentName, Badge, Button, Time } from '../ui';
import { describe } from './describe';
import { EventDetails } from './event-details';

const ROW_PX = 30;
const ROWS_AHEAD = 20;

function Row({ event }: { event: LoggedEvent }): ReactNode {
  const { t } = useTranslation();
  const { icon: Icon, color, label, gist } = describe(t, event);
  const { task } = event.data;
  const traced = useParams().task;
  return (
    <>
      <Time at={event.at} seconds className="min-w-14 text-xs text-faint" />
      <AgentName name={event.actor} className="w-28 shrink-0 2xl:w-44" />
      <Icon className={color ?? 'text-faint'} />
      <span className={clsx('max-w-[55%] shrink-0 truncate', color)}>{label}</span>
      <span className="min-w-0 flex-1 truncate text-faint">{gist}</span>
      {typeof task === 'string' && task !== traced && <Badge>{task}</Badge>}
    </>
  );
}

interface EventListProps {
  events: LoggedEvent[];
  caption?: string;
  /** Stands under the last event. */
  hint?: string;
  /** Newer events than these have come. */
  behind?: boolean;
  /** Hears whether the list is scrolled away from its top. */
  onAway?(away: boolean): void;
  onEnd?(): void;
}

/** Draws only the rows in sight. A click or the arrow keys open one beside the list. */
export function EventList({ events, caption, hint, behind, onAway, onEnd }: EventListProps): ReactNode {
  const { t } = useTranslation();
  const scroller = useRef<HTMLDivElement>(null);
  const [chosen, setChosen] = useState<LoggedEvent>();
  const list = useVirtualizer({
    count: events.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    overscan: ROWS_AHEAD,
  });
  const rows = list.getVirtualItems().flatMap(({ index, start }) => (events[index] ? { ...events[index], start } : []));
  const atEnd = rows.at(-1)?.seq === events.at(-1)?.seq;
  useEffect(() => void (atEnd && onEnd?.()));

  const step = (press: KeyboardEvent): void => {
    if (press.key === 'Escape') setChosen(undefined);
    const by = { ArrowDown: 1, ArrowUp: -1 }[press.key];
    if (!by) return;
    press.preventDefault();
    const index = Math.max(0, events.findIndex(({ seq }) => seq === chosen?.seq) + by);
    setChosen(events[index] ?? chosen);
    list.scrollToIndex(index);
  };

  return (
    <div className="flex min-h-0 flex-1">
      <div className="relative flex min-w-0 flex-1 flex-col">
        {caption && <p className="border-b bg-sunken px-4 py-1.5 text-xs text-muted">{caption}</p>}
        <div
          ref={scroller}
          role="listbox"
          tabIndex={0}
          aria-label={t('activity.tab.events')}
          aria-activedescendant={rows.some(({ seq }) => seq === chosen?.seq) ? `event-${chosen?.seq}` : undefined}
          onKeyDown={step}
          onScroll={({ currentTarget }) => onAway?.(currentTarget.scrollTop > 0)}
          className={clsx('min-h-0 overflow-y-auto', !hint && 'flex-1')}
        >
          <div className="relative" style={{ height: list.getTotalSize() }}>
            {rows.map((event) => (
              // biome-ignore lint/a11y: the list box holds the focus and takes the keys
              <div
                key={event.seq}
                id={`event-${event.seq}`}
                role="option"
                aria-selected={event.seq === chosen?.seq}
                onClick={() => setChosen(event)}
                className="absolute inset-x-0 flex items-center gap-2.5 border-b border-line/60 px-4 hover:bg-sunken aria-selected:bg-accent-soft"
                style={{ top: event.start, height: ROW_PX }}
              >
                <Row event={event} />
              </div>
            ))}
          </div>
        </div>
        {hint && <p className="flex-1 p-8 text-center text-muted">{hint}</p>}
        {behind && (
          <Button
            variant="primary"
            icon={ArrowUp}
            onClick={() => list.scrollToOffset(0)}
            className="absolute inset-x-0 top-2 mx-auto w-fit shadow-pop"
          >
            {t('activity.newer')}
          </Button>
        )}
      </div>
      {chosen && <EventDetails event={chosen} onClose={() => setChosen(undefined)} />}
    </div>
  );
}
