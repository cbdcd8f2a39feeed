import { DOWN_TYPES, type MessageType, UP_TYPES } from '../../shared/api/bus';
import { HUB, HUMAN } from '../../shared/names';
import type { Config } from '../config/config';

const down: readonly MessageType[] = DOWN_TYPES;
const up: readonly MessageType[] = UP_TYPES;

/** Says why a message may not go this way, and what would be allowed. The person and the hub may write to anyone. */
export function wrongDirection(
  config: Config,
  type: MessageType,
  from: string,
  to: string,
): { detail: string; allowed: string } | undefined {
  if (from === HUMAN || from === HUB) return undefined;
  const { coordinator } = config;
  if (from === coordinator) return undefined;
  if (down.includes(type)) {
    return {
      detail: `Only the coordinator, ${coordinator}, sends "${type}".`,
      allowed: `Members send ${up.join(', ')} or say.`,
    };
  }
  if (to === coordinator || to === HUMAN) return undefined;
  const allowed = `Write to ${coordinator} or ${HUMAN}.`;
  if (up.includes(type)) return { detail: `"${type}" goes back to the coordinator, not to ${to}.`, allowed };
  if (config.current.topology === 'star' && type !== 'notify') {
    return { detail: `This is a star team, so ${from} cannot write to ${to}.`, allowed };
  }
  return undefined;
}
