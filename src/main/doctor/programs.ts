import { execa } from 'execa';
import which from 'which';
import type { EngineReport, Finding } from '../../shared/api/doctor';
import type { AgentConfig } from '../../shared/config/team';
import type { Runtime } from '../../shared/task';
import { findProgram } from '../agents/engines';
import type { Engine } from '../agents/engines/engine';
import type { Env } from '../core/environment';

const VERSION_TIMEOUT_MS = 20_000;

/** Gives null for a program that is missing, or does not run. */
export async function versionOf(program: string, flag: string, env: Env): Promise<string | null> {
  const options = { env, extendEnv: false, timeout: VERSION_TIMEOUT_MS, reject: false, stdin: 'ignore' } as const;
  const { stdout, failed } = await execa(program, [flag], options);
  return failed ? null : (/\d+\.\d[\w.-]*/.exec(stdout)?.[0] ?? 'unknown');
}

export async function reportOn(engine: Engine, agents: readonly AgentConfig[], env: Env): Promise<EngineReport> {
  const { name, label, program, enforces, acp } = engine;
  const path = (await findProgram(engine, env)) ?? null;
  const adapter = acp?.[0] === program?.name ? path : await which(acp?.[0] ?? '', { path: env.PATH, nothrow: true });
  const has = { terminal: true, headless: engine.headless, acp: name === 'acp' || (acp && adapter) };
  return {
    engine: name,
    label,
    cli: program
      ? {
          path,
          version: path && (await versionOf(path, '--version', env)),
          tested: program.tested,
          install: program.install,
        }
      : null,
    enforces,
    provesDelivery: Boolean(engine.incoming),
    runtimes: Object.entries(has).flatMap(([runtime, possible]) => (possible ? (runtime as Runtime) : [])),
    agents: agents.filter((agent) => agent.engine === name).map((agent) => agent.name),
  };
}

/** A CLI that no agent uses is nobody's problem. */
export function findingsOn(
  { program }: Engine,
  { engine: about, label, cli, agents }: EngineReport,
  env: Env,
): Finding[] {
  if (!cli || !program || agents.length === 0) return [];
  const { path, version, tested, install } = cli;
  const [fix, users] = [`Run \`${install}\`.`, agents.join(', ')];
  const override = env[program.override];
  if (!path && override) {
    const text = `${program.override} is ${override}, which is no program, so ${users} cannot start.`;
    return [{ about, level: 'fail', text, fix: `Correct or unset ${program.override}.` }];
  }
  if (!path) return [{ about, level: 'fail', text: `${label} is not installed, so ${users} cannot start.`, fix }];
  if (!version) return [{ about, level: 'fail', text: `\`${path} --version\` fails.`, fix }];
  if (version.localeCompare(tested, 'en', { numeric: true }) >= 0) return [];
  return [
    { about, level: 'warn', text: `${label} ${version} is older than ${tested}, which Bullpen is tested with.`, fix },
  ];
}
