import type { HubStatus } from '../../shared/api/hub';
import { HUMAN, sameName } from '../../shared/names';
import type { Task } from '../../shared/task';
import type { Core } from '../core/core';
import { isHalted } from '../core/halted';

export interface Roster {
  agents: { list(): HubStatus['agents'] };
  tasks: { list(): { id: string }[]; view(id: string): Task };
}

/** Long enough for the answer to `hub.stop` to leave. */
const STOP_DELAY_MS = 20;

/** The commands about the hub itself. */
export function serveHubCommands(
  { commands, identity, life, project, store }: Core,
  { agents, tasks }: Roster,
  link: () => string,
): void {
  commands.read('hub.status', (input) => ({
    url: life.url,
    pid: process.pid,
    root: project.root,
    session: identity.session,
    epoch: identity.epoch,
    halted: isHalted({ store }),
    agents: agents.list(),
    tasks: input.tasks ? tasks.list().map(({ id }) => tasks.view(id)) : undefined,
  }));
  commands.read('hub.token', ({ agent }) =>
    !agent || sameName(agent, HUMAN) ? identity.personToken : identity.agentToken(agent),
  );
  commands.read('hub.link', () => ({ link: link() }));
  commands.read('hub.stop', () => {
    setTimeout(() => void life.stop(), STOP_DELAY_MS);
    return { pid: process.pid };
  });
}
