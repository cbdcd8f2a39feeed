import {
  AlarmClock,
  Ban,
  BellRing,
  ChevronDown,
  ChevronsUp,
  ChevronUp,
  Circle,
  CircleCheck,
  CircleDot,
  CircleEllipsis,
  CircleSlash,
  CircleX,
  type LucideIcon,
  Pause,
  Snail,
  Unplug,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Card, Priority, TaskFlag, TaskStatus } from '../../shared/task';
import { useAgent } from '../agents/use-agent';
import { useQuery } from '../hub';
import { hubWords } from '../i18n/hub-words';
import { Badge, type Tone, Tooltip } from '../ui';

export const STATUS_LOOKS: Record<TaskStatus, { icon: LucideIcon; color: string }> = {
  todo: { icon: Circle, color: 'text-faint' },
  doing: { icon: CircleDot, color: 'text-warn' },
  review: { icon: CircleEllipsis, color: 'text-accent' },
  done: { icon: CircleCheck, color: 'text-ok' },
  failed: { icon: CircleX, color: 'text-danger' },
  cancelled: { icon: CircleSlash, color: 'text-faint' },
};

const PRIORITY_LOOKS = {
  urgent: { icon: ChevronsUp, color: 'text-danger' },
  high: { icon: ChevronUp, color: 'text-warn' },
  low: { icon: ChevronDown, color: 'text-faint' },
};

export const FLAG_LOOKS: Record<TaskFlag, { icon: LucideIcon; tone: Tone }> = {
  blocked: { icon: Ban, tone: 'danger' },
  paused: { icon: Pause, tone: 'warn' },
  overdue: { icon: AlarmClock, tone: 'danger' },
  stalled: { icon: Snail, tone: 'warn' },
};

/** A card's flags, each with its reason in the person's language. */
export function flagsOf({ flags }: Card): [TaskFlag, string][] {
  return Object.entries(flags).map(([flag, reason]) => [flag as TaskFlag, hubWords(reason)]);
}

export function StatusIcon({ status }: { status: TaskStatus }): ReactNode {
  const { t } = useTranslation();
  const { icon: Icon, color } = STATUS_LOOKS[status];
  return <Icon role="img" aria-label={t(`board.status.${status}`)} className={color} />;
}

export function StatusName({ status }: { status: TaskStatus }): ReactNode {
  const { t } = useTranslation();
  return (
    <span className="flex items-center gap-1.5 whitespace-nowrap">
      <StatusIcon status={status} />
      {t(`board.status.${status}`)}
    </span>
  );
}

export function PriorityIcon({ priority }: { priority: Priority }): ReactNode {
  const { t } = useTranslation();
  if (priority === 'normal') return null;
  const { icon: Icon, color } = PRIORITY_LOOKS[priority];
  const label = t(`board.priority.${priority}`);
  return (
    <Tooltip content={label}>
      <Icon role="img" aria-label={label} strokeWidth={2.5} className={color} />
    </Tooltip>
  );
}

function NeedsYou({ task: { id, owner } }: { task: Card }): ReactNode {
  const { t } = useTranslation();
  const isAsked = useQuery('attention.list', {}).data?.some(({ task }) => task === id);
  // A dialog in a terminal names the agent, and not the task that it holds up.
  const agent = useAgent(owner ?? '');
  const isHeldUp = agent?.state === 'needs_you' && agent.task?.id === id;
  return (
    (isAsked || isHeldUp) && (
      <Badge tone="warn" icon={BellRing}>
        {t('attention.title')}
      </Badge>
    )
  );
}

/** A question for the person, a card's flags, a failure, unacknowledged interface changes, and a Done that nothing has checked. */
export function Badges({ task }: { task: Card }): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      {(task.status === 'doing' || task.status === 'review') && <NeedsYou task={task} />}
      {flagsOf(task).map(([flag, reason]) => (
        <Tooltip key={flag} content={reason}>
          <Badge {...FLAG_LOOKS[flag]}>{t(`board.flag.${flag}`)}</Badge>
        </Tooltip>
      ))}
      {task.status === 'failed' && <Badge tone="danger">{t('board.status.failed')}</Badge>}
      {task.changes.length > 0 && (
        <Badge tone="warn" icon={Unplug}>
          {t('board.interfaceChange')}
        </Badge>
      )}
      {task.unchecked && (
        <Tooltip content={t('board.uncheckedHint')}>
          <Badge tone="warn">{t('board.unchecked')}</Badge>
        </Tooltip>
      )}
    </>
  );
}
