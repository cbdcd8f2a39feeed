import type { LockRequest } from '../../shared/api/locks';
import { HUMAN } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import type { Store } from '../store/store';
import type { Held } from './held';
import { describeDeadlock, type Line, type Obstacle } from './line';
import { isManifest } from './patterns';

export function describeObstacle({ pattern, agent, task, inLine }: Obstacle): string {
  const whose = task === HUMAN ? 'the person (human)' : `${agent} for ${task}`;
  return inLine ? `${pattern} is promised to ${whose}, who asked first` : `${pattern} is locked by ${whose}`;
}

/** The manifests of an assignment never hold it back. */
export const scheduled = (patterns: readonly string[]): string[] => patterns.filter((pattern) => !isManifest(pattern));

/** A write: takes all the locks, or none. Gives false if the request is now in line, and refuses it if it may not wait. */
export function acquire(
  store: Store,
  held: Held,
  line: Line,
  request: LockRequest,
  waiting?: 'call' | 'mail',
): boolean {
  if (request.task !== HUMAN) store.emit('lock.requested', request);
  const [obstacle] =
    request.cause === 'assign'
      ? line.holders({ ...request, patterns: scheduled(request.patterns) })
      : line.obstacles(request);
  if (!obstacle) {
    held.add(request);
    store.emit('lock.granted', request);
    line.advance();
    return true;
  }

  const holder = { holder: obstacle.agent, holderTask: obstacle.task };
  const deadlock = waiting && line.chain(request, request.task);
  if (waiting && !deadlock) {
    line.join(request, waiting === 'mail');
    store.emit('lock.refused', { ...request, ...holder, queued: true });
    return false;
  }
  const message = deadlock
    ? describeDeadlock(request, deadlock)
    : `${describeObstacle(obstacle)}. Leave it alone, through the shell too. Work on other files, or get in line: lock with queue (\`team lock --queue\` or \`--wait\`).`;
  throw new Refusal('locked', message, {
    details: { ...holder, pattern: obstacle.pattern },
    keep: () => store.emit('lock.refused', { ...request, ...holder }),
  });
}
