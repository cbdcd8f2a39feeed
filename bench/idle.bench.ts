import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { installClis } from '../e2e/support/clis';
import { crewOf, test } from '../e2e/support/crew';
import { report } from './support/row';

const SECONDS = 20;
const NAMES = [...'ABCDEFGH'];

/** User and system time so far, from fields 14 and 15 of the kernel's record, in hundredths of a second. */
function ticksOf(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]!.split(' ');
  return Number(fields[11]) + Number(fields[12]);
}

test('idle with 8 agents', async ({ launch, model }) => {
  test.skip(process.platform !== 'linux', 'It reads /proc.');
  const agents = NAMES.map((name, index) => `  ${name}: { role: member, engine: ${index % 2 ? 'codex' : 'claude'} }`);
  const { team } = await launch({
    team: `version: 1\nagents:\n${agents.join('\n')}\n`,
    page: false,
    prepare: (repo) => installClis(repo, model),
  });
  for (const name of NAMES) await crewOf(team).reaches(name, 'idle');
  await pause(10_000);
  const hub = team.address()!.pid;
  const mirrors = Number(execFileSync('pgrep', ['-P', String(hub), '-f', 'mirror-host']));
  const ticks = () => ticksOf(hub) + ticksOf(mirrors);
  const before = ticks();
  await pause(SECONDS * 1000);
  const value = (ticks() - before) / SECONDS;
  report({
    work: 'Idle with 8 real CLIs: hub and terminal mirrors',
    unit: '% of a core',
    value,
    target: { atMost: 1 },
  });
});
