import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { oneLine } from '../../shared/text';
import { useQuery } from '../hub';
import { AgentName, ErrorNote, Time } from '../ui';
import { SIDE_HEADING, SIDE_ITEM } from './members';

const MOST_FOUND = 100;
const LEAD_CHARS = 30;
const TAIL_CHARS = 100;

function Excerpt({ text, search }: { text: string; search: string }): ReactNode {
  const start = text.toLowerCase().indexOf(search.toLowerCase());
  if (start < 0) return oneLine(text, TAIL_CHARS);
  const end = start + search.length;
  return (
    <>
      {start > LEAD_CHARS && '…'}
      {text.slice(Math.max(0, start - LEAD_CHARS), start)}
      <mark className="rounded-sm bg-warn-soft text-warn">{text.slice(start, end)}</mark>
      {text.slice(end, end + TAIL_CHARS)}
    </>
  );
}

export function SearchResults({ search, onPick }: { search: string; onPick(seq: number): void }): ReactNode {
  const { t } = useTranslation();
  const { data, error } = useQuery('chat.history', { search, limit: MOST_FOUND }, { keepPrevious: true });
  const count = data?.length ?? 0;
  return (
    <>
      <ErrorNote error={error} />
      {data && (
        <h2 className={SIDE_HEADING}>{t(count === MOST_FOUND ? 'chat.foundNewest' : 'chat.found', { count })}</h2>
      )}
      {data?.toReversed().map(({ seq, from, at, text }) => (
        <button key={seq} type="button" onClick={() => onPick(seq)} className={SIDE_ITEM}>
          <span className="flex items-center justify-between gap-2">
            <AgentName name={from} />
            <Time at={at} className="text-2xs text-faint" />
          </span>
          <span className="line-clamp-3 text-xs text-muted wrap-anywhere">
            <Excerpt text={text} search={search} />
          </span>
        </button>
      ))}
    </>
  );
}
