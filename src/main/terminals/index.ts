import type { TerminalInfo } from '../../shared/api/terminals';
import { Refusal } from '../../shared/refusal';
import type { Core } from '../core/core';
import { type Connection, connectView } from './connection';
import { keepProcessTrees, type ProcessTree } from './process-trees';
import type { Launch } from './program';
import type { Screen } from './screen';
import { Screens } from './screens';
import { serveShells } from './shells';
import { runInTerminal, type Terminal } from './terminal';

export type { Terminal };

export interface Terminals {
  /** Starts a program in a terminal, which keeps its tile and scrollback. One that still runs there is ended. */
  open(options: Launch & { id: string }): Terminal;
  /** For a program with no terminal that must leave nothing behind, such as a check. */
  newTree(): ProcessTree;
  /** Serves one of the person's views. */
  connect(send: (frame: unknown) => void): Connection;
}

export function createTerminals(core: Core): Terminals {
  const { commands, config, store, life, log } = core;
  const screens = new Screens(core);
  life.onStop(() => screens.stop());
  const newTree = keepProcessTrees(core);
  const shells = serveShells(core, screens);
  const opened = new Map<string, Terminal>();

  const screenOf = (name: string): Screen | undefined => {
    const agent = config.findAgent(name);
    if (agent) return screens.get(agent.name);
    return shells.list().includes(name) ? shells.running(name) : screens.find(name);
  };
  const infoOf = (id: string, kind: TerminalInfo['kind']): TerminalInfo => ({
    id,
    kind,
    pid: screens.find(id)?.program?.pid ?? null,
    ...screens.sizeOf(id),
  });

  commands.read('terminal.list', () => [
    ...Object.keys(config.current.agents).map((id) => infoOf(id, 'agent')),
    ...shells.list().map((id) => infoOf(id, 'shell')),
  ]);
  commands.read('terminal.read', async ({ terminal, scrollback }) => {
    const screen = screenOf(terminal);
    if (!screen) throw new Refusal('not_found', `There is no terminal "${terminal}". \`team terminals\` lists them.`);
    return { terminal: screen.id, text: await screen.ask('text', scrollback) };
  });
  commands.read('terminal.layout', () => ({ layout: store.meta.get<string | null>('terminal.layout') ?? null }));
  commands.write('terminal.save_layout', ({ layout }) => {
    store.meta.set('terminal.layout', layout);
    return null;
  });

  return {
    open({ id, ...launch }) {
      if (life.stopping.aborted) throw new Refusal('no_hub', 'The hub is stopping, and starts no more programs.');
      const earlier = opened.get(id);
      const terminal = runInTerminal(screens.get(id), launch, newTree());
      opened.set(id, terminal);
      if (earlier) log.background(`ending the last program of ${id}`, earlier.kill());
      terminal.onExit(() => log.background(`ending what ${id} left running`, terminal.kill()));
      return terminal;
    },
    newTree,
    connect: (send) => connectView(screens, screenOf, send),
  };
}
