import { resolve } from 'node:path';
import which from 'which';
import type { AgentConfig } from '../../../shared/config/team';
import { Refusal } from '../../../shared/refusal';
import type { Env } from '../../core/environment';
import type { Engine } from './engine';

export const engines: readonly Engine[] = Object.values(
  import.meta.glob<Engine>('./*/index.ts', { eager: true, import: 'engine' }),
);

export function engineOf(agent: Pick<AgentConfig, 'engine'>): Engine {
  const engine = engines.find(({ name }) => name === agent.engine);
  if (!engine) throw new Refusal('invalid', `There is no engine "${agent.engine}".`);
  return engine;
}

/** Where an engine's CLI is installed, if it is. An override that names nothing is not passed over for PATH. */
export async function findProgram({ program }: Engine, env: Readonly<Env>): Promise<string | undefined> {
  if (!program) return undefined;
  return (await which(env[program.override] || program.name, { path: env.PATH, nothrow: true })) ?? undefined;
}

/** Where a program that team.yaml names is, if it is there. A path starts at the project's root. */
export async function findCommand(
  command: string,
  root: string,
  PATH: string | undefined,
): Promise<string | undefined> {
  return (
    (await which(/[\\/]/.test(command) ? resolve(root, command) : command, { path: PATH, nothrow: true })) ?? undefined
  );
}
