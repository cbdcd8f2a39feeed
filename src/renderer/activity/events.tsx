import { History } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Input } from '../../shared/api';
import type { LoggedEvent } from '../../shared/api/hub';
import { call, useQuery } from '../hub';
import { EmptyState, ErrorNote, Loading, toast } from '../ui';
import { EventList } from './event-list';

const PAGE = 100;

/** Every event, newest first. It is live at the top, and holds still while the person reads further down. */
export function Feed({ agent }: { agent?: string }): ReactNode {
  const { t } = useTranslation();
  const { data: newest, error } = useQuery('event.list', { agent, limit: PAGE });
  const [held, setHeld] = useState<LoggedEvent[]>();
  const askedBefore = useRef<number>(undefined);
  const events = held ?? newest;
  if (!events) return <Loading error={error} />;
  if (events.length === 0)
    return <EmptyState icon={History} title={t('activity.none')} hint={t('activity.noneHint')} />;

  const loadOlder = (): void => {
    const before = held?.at(-1)?.seq;
    if (before === askedBefore.current) return;
    askedBefore.current = before;
    call('event.list', { agent, before, limit: PAGE }).then(
      (older) => setHeld((now) => (now && now.at(-1)?.seq === before ? [...now, ...older] : now)),
      toast.error,
    );
  };
  const hold = (away: boolean): void => {
    if (!away) askedBefore.current = undefined;
    setHeld((now) => (away ? (now ?? newest) : undefined));
  };
  // The hub logs its own start, so the list is not empty even before any work.
  const isNew = !agent && events.length < PAGE && events.every(({ data }) => !data.task);
  return (
    <EventList
      events={events}
      hint={isNew ? t('activity.noneHint') : undefined}
      behind={events[0]?.seq !== newest?.[0]?.seq}
      onAway={hold}
      onEnd={loadOlder}
    />
  );
}

/** All that happened to one task or message, oldest first. */
export function Chain({ of, agent }: { of: Input<'event.trace'>; agent?: string }): ReactNode {
  const { t } = useTranslation();
  const { data, error } = useQuery('event.trace', of, { keepPrevious: true });
  const name = of.message ?? of.task;
  const events = data?.filter((event) => !agent || (event.data.agent ?? event.actor) === agent);
  if (error && error.code !== 'not_found') return <ErrorNote error={error} className="m-4" />;
  if (!events && !error) return <Loading />;
  if (!events?.length) {
    return <EmptyState icon={History} title={t('activity.noChain', { name })} hint={t('activity.noChainHint')} />;
  }
  return <EventList key={name} events={events} caption={t('activity.chain', { name, count: events.length })} />;
}
