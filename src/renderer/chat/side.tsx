import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { oneLine } from '../../shared/text';
import { AgentStateIcon } from '../agents/agent-state';
import { useQuery } from '../hub';
import { AgentName, ErrorNote, Time } from '../ui';
import { aboutOf } from './completion';
import { addToDraft } from './draft';

const MOST_FOUND = 100;
const LEAD_CHARS = 30;
const TAIL_CHARS = 100;
const HEADING = 'px-2 pb-1 text-xs font-medium text-faint';
const ITEM = 'w-full rounded-md px-2 py-1.5 text-left hover:bg-hover';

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

export function Found({ search, onPick }: { search: string; onPick(seq: number): void }): ReactNode {
  const { t } = useTranslation();
  const { data, error } = useQuery('chat.history', { search, limit: MOST_FOUND }, { keepPrevious: true });
  const count = data?.length ?? 0;
  return (
    <>
      <ErrorNote error={error} />
      {data && <h2 className={HEADING}>{t(count === MOST_FOUND ? 'chat.foundNewest' : 'chat.found', { count })}</h2>}
      {data?.toReversed().map(({ seq, from, at, text }) => (
        <button key={seq} type="button" onClick={() => onPick(seq)} className={ITEM}>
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

/** Who is in the room. A click mentions them. */
export function Members(): ReactNode {
  const { t } = useTranslation();
  const agents = useQuery('agent.list', {}).data ?? [];
  return (
    <>
      <h2 className={HEADING}>{t('chat.members')}</h2>
      {agents.map(({ name, role, engine, state }) => (
        <button
          key={name}
          type="button"
          onClick={() => addToDraft(`@${name} `)}
          className={`${ITEM} flex items-center gap-2`}
        >
          <AgentName name={name} />
          <span className="flex-1 truncate text-xs text-faint">{aboutOf({ name, role, engine })}</span>
          {engine !== 'manual' && <AgentStateIcon state={state} />}
        </button>
      ))}
      <dl className="mt-3 grid grid-cols-[auto_1fr] gap-x-2 gap-y-1.5 border-t px-2 pt-3 text-xs text-faint">
        {['all', 'each'].map((group) => (
          <div key={group} className="contents">
            <dt className="font-medium text-muted">@{group}</dt>
            <dd>{t(`chat.group.${group}`)}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
