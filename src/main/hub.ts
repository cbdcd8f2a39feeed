import { type Agents, createAgents } from './agents';
import { type Bus, createBus } from './bus';
import { createChat } from './chat';
import { type Core, type CoreOptions, openCore } from './core/core';
import { createDoctor } from './doctor';
import { createGit, type Git } from './git';
import { createLanding, type Landing } from './landing';
import { createLocks, type Locks } from './locks';
import { createMetrics } from './metrics';
import { createRuns } from './runs';
import { type HubServer, serve } from './server';
import { createStatus, type Status } from './status';
import { requireInPlace } from './store/moved';
import { createTasks, type Tasks } from './tasks';
import { createTerminals, type Terminals } from './terminals';
import { createUsage } from './usage';
import { createWorkflow } from './workflow';

export interface HubOptions extends CoreOptions {
  /** By default the project's last port, or 8765, or else a free one. 0 picks a free one. */
  port?: number;
}

export interface Hub extends Core {
  bus: Bus;
  terminals: Terminals;
  locks: Locks;
  git: Git;
  status: Status;
  tasks: Tasks;
  agents: Agents;
  landing: Landing;
  server: HubServer;
}

/** Wires one project's features, each given only the layers below it, and serves them. `hub.life.stop()` ends it. */
export async function openHub(options: HubOptions): Promise<Hub> {
  const core = await openCore(options);
  try {
    const bus = createBus(core);
    const terminals = createTerminals(core);
    const base = { bus, terminals, locks: createLocks(core, bus), git: createGit(core, { terminals }) };
    const status = createStatus(core, base);
    const stated = { ...base, status };
    const work = { ...stated, tasks: createTasks(core, stated) };
    const team = { ...work, agents: createAgents(core, work) };
    createUsage(core, team);
    createRuns(core, team);
    const all = { ...team, landing: createLanding(core, team) };
    createChat(core, team);
    createWorkflow(core, all);
    createMetrics(core, all);
    createDoctor(core, all);
    const server = await serve(core, all, options.port);
    await core.store.open();
    await core.life.start(server.url);
    core.store.serve(core.life.stopping, () => requireInPlace(core));
    server.announce();
    return { ...core, ...all, server };
  } catch (error) {
    core.store.disk.note(error);
    await core.life.stop();
    throw core.store.disk.damage ?? error;
  }
}
