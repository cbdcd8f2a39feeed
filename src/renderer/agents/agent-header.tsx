import { clsx } from 'clsx';
import { Lock, Mail, RotateCw, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { AgentView } from '../../shared/api/agents';
import { openTask, showAgent } from '../app/navigation';
import { useCommand } from '../hub';
import { Badge, IconButton, Menu, MenuItem, Tooltip } from '../ui';
import { useAccount } from '../usage/account';
import { STATE_LOOKS } from './agent-state';
import { wordMailWait } from './mail';
import { useAgent } from './use-agent';

const MAX_LOCKS_SHOWN = 12;
/** These end with nothing for the person to do. */
const PASSING_WAITS: AgentView['mail']['wait'][] = ['starting', 'working', 'handed', 'typed', 'manual'];

function State({ agent: { engine, state } }: { agent: AgentView }): ReactNode {
  const { t } = useTranslation();
  const manual = engine === 'manual';
  const { icon: Icon, color } = manual ? { ...STATE_LOOKS.offline, icon: UserRound } : STATE_LOOKS[state];
  return (
    <span data-state={state} className={clsx('flex shrink-0 items-center gap-1 font-medium', color)}>
      <Icon className="size-3" />
      {t(`agents.state.${manual ? 'manual' : state}`)}
    </span>
  );
}

function WaitingMail({ mail: { waiting, wait, why } }: Pick<AgentView, 'mail'>): ReactNode {
  const { t } = useTranslation();
  if (waiting === 0) return null;
  const label = t('agents.mail', { count: waiting, why: wordMailWait(t, why ?? '') });
  return (
    <Tooltip content={label}>
      <Badge role="img" aria-label={label} icon={Mail} tone={PASSING_WAITS.includes(wait) ? 'neutral' : 'warn'}>
        {waiting}
      </Badge>
    </Tooltip>
  );
}

/** One line beside the agent's name. As the tile narrows, role and engine go first, then locks. */
export function AgentHeader({ name }: { name: string }): ReactNode {
  const { t } = useTranslation();
  const agent = useAgent(name);
  const restart = useCommand('agent.restart', { toast: true });
  const billing = useAccount(name)?.billing;
  if (!agent) return null;
  const { role, engine, model, task, locks } = agent;
  const about = [
    role !== name && role,
    ...(engine === 'manual' ? [] : [engine, model]),
    billing && t(`usage.billing.${billing}`),
  ]
    .filter(Boolean)
    .join(' · ');
  const restartAndShow = (fresh: boolean): void => {
    void restart.run({ agent: name, fresh });
    showAgent(name);
  };
  const held = [t('agents.locks', { count: locks.length }), ...locks.slice(0, MAX_LOCKS_SHOWN)].join('\n');
  return (
    <div data-agent={name} className="flex h-full w-full min-w-0 items-center gap-1.5 overflow-hidden text-xs">
      <State agent={agent} />
      <span title={about} className="min-w-0 flex-1 truncate text-faint">
        {about}
      </span>
      {task && (
        <Tooltip content={task.title}>
          <button type="button" className="flex shrink-0 rounded" onClick={() => openTask(task.id)}>
            <Badge tone="accent">
              <span className="max-w-16 truncate">{task.id}</span>
              {task.percent}%
            </Badge>
          </button>
        </Tooltip>
      )}
      {locks.length > 0 && (
        <Tooltip content={held}>
          <Badge role="img" aria-label={held} icon={Lock} className="@max-[240px]:hidden">
            {locks.length}
          </Badge>
        </Tooltip>
      )}
      <WaitingMail mail={agent.mail} />
      {engine !== 'manual' && (
        <Menu trigger={<IconButton size="sm" icon={RotateCw} label={t('agents.restartNamed', { name })} />}>
          <MenuItem onSelect={() => restartAndShow(false)}>{t('agents.restartResume')}</MenuItem>
          <MenuItem onSelect={() => restartAndShow(true)}>{t('attention.action.restart_fresh')}</MenuItem>
        </Menu>
      )}
    </div>
  );
}
