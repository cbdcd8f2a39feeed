import type { Events } from '../../shared/api';
import type { Feature } from '../../shared/feature';
import { deny, forbidden } from '../core/violation';
import { readShellLine } from '../status/contract/shell-line';
import type { Parts } from './parts';
import { isAtWork } from './reviews';

const KIND = 'planning';
const ALLOWED = 'Hand in your text, and end your turn. The hub starts the work once it is approved and planned.';

function breach(agent: string, task: string, deed: string): Events['violation.recorded'] {
  return {
    agent,
    task,
    kind: KIND,
    detail: `${task} is still being planned, so ${agent} may not ${deed}.`,
    allowed: ALLOWED,
  };
}

const isPlanning = (feature: Feature | undefined): feature is Feature =>
  Boolean(feature?.step && feature.step !== 'execute' && feature.step !== 'aggregate');

/** Nothing is built in a turn that was begun to plan or review, whatever the model makes of its brief. */
export function fencePlanning(parts: Parts): void {
  const { store, features, tasks, agents, locks, config, git, life } = parts;
  /** For each agent in such a turn, the feature. */
  const turns = new Map<string, string>();
  const enter = (agent: string, task: string | null): void => {
    const feature = features.find(task);
    // Other engines may tell of no turn's end, and the fence would never come down.
    const hasTurns = config.findAgent(agent) && agents.engineOf(agent).enforces.length > 0;
    if (hasTurns && isPlanning(feature)) turns.set(agent, feature.id);
  };
  store.after('message.delivered', ({ data }) => enter(data.agent, data.task));
  // A turn that a restart cut short is taken up again with no new word of its feature.
  life.onStart(() => {
    for (const { id, reviews } of (['analyze', 'design', 'schedule'] as const).flatMap((step) => features.at(step))) {
      const { status, owner } = tasks.get(id);
      if (status === 'doing' && owner) enter(owner, id);
      for (const review of reviews) if (isAtWork(parts, review)) enter(review.agent, id);
    }
  });
  // So is one that Stop all, a quota or an error ended. A turn that the person types is their own business.
  store.after('agent.turn_ended', ({ data }) => data.error || turns.delete(data.agent));
  store.after('agent.turn_started', ({ data }) => data.messages.length > 0 || turns.delete(data.agent));
  const plannedBy = (agent: string): string | undefined => {
    const feature = features.find(turns.get(agent) ?? null);
    return isPlanning(feature) && !tasks.currentOf(agent) ? feature.id : undefined;
  };

  agents.onTool({
    async check(agent, { kind, paths, command = '', cwd = git.folderOf(agent) }) {
      const task = kind === 'edit' || kind === 'shell' ? plannedBy(agent) : undefined;
      if (!task) return undefined;
      const written = kind === 'edit' ? paths : readShellLine(command).written;
      const [path] = written.flatMap((one) => locks.inProject(one, cwd) ?? []);
      return path ? deny(store, breach(agent, task, `edit ${path}`)) : undefined;
    },
  });
  for (const type of ['task.queued', 'task.dispatched'] as const) {
    store.within(type, ({ actor, via, data }) => {
      const { kind, parent, assigner } = tasks.get(data.task);
      if (kind === 'step' || via || assigner !== actor || !config.findAgent(actor)) return;
      const task = isPlanning(features.find(parent)) ? parent : plannedBy(actor);
      if (task) throw forbidden(store, breach(actor, task, 'hand out work'));
    });
  }
}
