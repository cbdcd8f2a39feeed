import { onTestFinished } from 'vitest';
import { PERSON } from '../src/main/core/identity';
import { findProject } from '../src/main/core/project';
import { type HubOptions, openHub } from '../src/main/hub';
import type { CommandName, Input } from '../src/shared/api';
import { appRoot, MANUAL_TEAM, makeRepo } from './repo';

interface Options extends Partial<HubOptions> {
  /** The text of team.yaml. */
  team?: string;
  files?: Record<string, string>;
}

/** A whole hub in this process, on a repository of its own. Both go when the test ends. */
export async function testHub({ team = MANUAL_TEAM, files, ...options }: Options = {}) {
  const repo = makeRepo({ '.team/team.yaml': team, ...files });
  const open = (more?: Partial<HubOptions>) =>
    openHub({
      project: more?.project ?? findProject(repo.root)!,
      appRoot,
      port: 0,
      trust: true,
      ...options,
      env: { ...repo.env, ...options.env },
      ...more,
    });
  let running: Awaited<ReturnType<typeof open>> | undefined;
  onTestFinished(async () => {
    await running?.life.stop();
    repo.remove();
  });
  running = await open();
  const as =
    (agent?: string) =>
    <Name extends CommandName>(name: Name, input: Input<Name> & { id?: string; from?: string }) => {
      const { commands, identity } = running!;
      return commands.call(name, input, { caller: agent ? identity.identify(identity.agentToken(agent)) : PERSON });
    };
  return {
    repo,
    get hub() {
      return running!;
    },
    /** Calls a command as the person. */
    call: as(),
    /** Calls commands with an agent's own token. */
    as,
    async restart(more?: Partial<HubOptions>) {
      await running!.life.stop();
      running = await open(more);
    },
  };
}
