import { homedir } from 'node:os';
import { execa } from 'execa';
import { z } from 'zod';
import type { Output, Parsed } from '../../shared/api';
import { type LobbyView, lobbyCommands, type Opened } from '../../shared/api/lobby';
import { Refusal } from '../../shared/refusal';
import type { Dispatcher } from '../core/commands';
import { findProject, type Project } from '../core/project';
import { validate } from '../core/validate';
import { createDemoProject } from '../demo/scratch';
import { initProject } from '../setup/init';
import { findClis, type Machine } from '../setup/propose';
import { completeFolder, folderAt } from './folders';
import { inspect } from './inspect';
import { forgetProject, recentProjects } from './recent';

/** What the desktop app and the browser's server each do in their own way. */
export interface LobbyHost {
  machine(): Promise<Machine>;
  open(project: Project, options: { trust: boolean }): Promise<Opened>;
  /** Shows the system's folder dialog. */
  pick?(): Promise<string | null>;
  /** A folder for Welcome to begin with. */
  pending?: string;
}

type Name = keyof typeof lobbyCommands;
type Handlers = { [N in Name]: (input: Parsed<N>) => Promise<Output<N>> };

export function projectAt(path: string): Project {
  const project = findProject(folderAt(path));
  if (!project) throw new Refusal('not_found', `${path} is in no git repository. Run \`git init\` there first.`);
  return project;
}

function handlersOf(host: LobbyHost): Handlers {
  const look = async (path: string): Promise<Output<'lobby.inspect'>> => inspect(folderAt(path), await host.machine());
  const view = async (): Promise<LobbyView> => ({
    recent: recentProjects(),
    clis: await findClis((await host.machine()).env),
    home: homedir(),
    pending: host.pending ?? null,
    canPick: host.pick !== undefined,
  });
  return {
    'lobby.get': view,
    'lobby.complete': ({ path }) => completeFolder(path),
    'lobby.pick': async () => ({ path: (await host.pick?.()) ?? null }),
    'lobby.inspect': ({ path }) => look(path),
    async 'lobby.git_init'({ path }) {
      const { env } = await host.machine();
      const cwd = folderAt(path);
      if (!findProject(cwd)) await execa('git', ['init', '--quiet'], { cwd, env, extendEnv: false });
      return look(path);
    },
    async 'lobby.init'({ path, engines, ...choices }) {
      await initProject(projectAt(path), await host.machine(), { ...choices, engineFor: (agent) => engines?.[agent] });
      return look(path);
    },
    async 'lobby.open'({ path, trust }) {
      const found = await look(path);
      if (trust && (found.state !== 'ready' || found.untrusted.some((line) => !trust.includes(line)))) {
        throw new Refusal('untrusted', 'team.yaml changed after you read its commands. Open it again to see them.');
      }
      return host.open(projectAt(path), { trust: trust !== undefined });
    },
    'lobby.demo': async ({ language }) =>
      host.open(await createDemoProject(await host.machine(), language), { trust: true }),
    'lobby.forget'({ path }) {
      forgetProject(path);
      return view();
    },
  };
}

/** Answers the Welcome view, where no project is open and so there is no store. */
export function createLobby(host: LobbyHost): Dispatcher {
  const handlers = handlersOf(host);
  return {
    async dispatch(name, input) {
      if (!Object.hasOwn(handlers, name)) throw new Refusal('not_found', `No project is open, so there is no ${name}.`);
      const parsed = validate(name, z.strictObject(lobbyCommands[name as Name].input), input);
      return handlers[name as Name](parsed as never);
    },
  };
}
