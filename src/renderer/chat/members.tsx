import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { AgentView } from '../../shared/api/agents';
import { AgentStateIcon } from '../agents/agent-state';
import { useQuery } from '../hub';
import { AgentName } from '../ui';
import { GROUPS } from './completion';
import { addToDraft } from './draft';

export const SIDE_HEADING = 'px-2 pb-1 text-xs font-medium text-faint';
export const SIDE_ITEM = 'w-full rounded-md px-2 py-1.5 text-left hover:bg-hover';

/** The cells of an agent's row. */
export function Member({ agent: { name, role, engine, state } }: { agent: AgentView }): ReactNode {
  return (
    <>
      <AgentName name={name} />
      <span className="min-w-12 flex-1 truncate text-xs text-faint">
        {role === name ? engine : `${role} · ${engine}`}
      </span>
      {engine !== 'manual' && <AgentStateIcon state={state} />}
    </>
  );
}

/** Who is in the room. A click mentions them. */
export function Members(): ReactNode {
  const { t } = useTranslation();
  const agents = useQuery('agent.list', {}).data ?? [];
  return (
    <>
      <h2 className={SIDE_HEADING}>{t('chat.members')}</h2>
      {agents.map((agent) => (
        <button
          key={agent.name}
          type="button"
          onClick={() => addToDraft(`@${agent.name} `)}
          className={`${SIDE_ITEM} flex items-center gap-2`}
        >
          <Member agent={agent} />
        </button>
      ))}
      <dl className="mt-3 grid grid-cols-[auto_1fr] gap-x-2 gap-y-1.5 border-t px-2 pt-3 text-xs text-faint">
        {GROUPS.map(({ name: group }) => (
          <div key={group} className="contents">
            <dt className="font-medium text-muted">@{group}</dt>
            <dd>{t(`chat.group.${group}`)}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
