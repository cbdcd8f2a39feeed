import { clsx } from 'clsx';
import {
  Circle,
  CircleDashed,
  CircleOff,
  CirclePlay,
  Hourglass,
  type LucideIcon,
  SquareX,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { AgentState } from '../../shared/api/agents';

/** Each state has a shape of its own, so colour is never the only sign. None moves, so an open window costs nothing. */
export const STATE_LOOKS: Record<AgentState, { icon: LucideIcon; color: string }> = {
  starting: { icon: CircleDashed, color: 'text-muted' },
  idle: { icon: Circle, color: 'text-muted' },
  working: { icon: CirclePlay, color: 'text-ok' },
  needs_you: { icon: TriangleAlert, color: 'text-warn' },
  rate_limited: { icon: Hourglass, color: 'text-warn' },
  exited: { icon: SquareX, color: 'text-danger' },
  offline: { icon: CircleOff, color: 'text-muted' },
};

export function AgentStateIcon({ state }: { state: AgentState }): ReactNode {
  const { t } = useTranslation();
  const { icon: Icon, color } = STATE_LOOKS[state];
  return <Icon role="img" aria-label={t(`agents.state.${state}`)} className={clsx('size-3 shrink-0', color)} />;
}
