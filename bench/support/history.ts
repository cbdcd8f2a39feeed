import { join } from 'node:path';
import { appRoot, type Repo } from '../../test/repo';
import { teamIn } from '../../test/team';
import { clientOf } from './client';
import { perSecond } from './measure';

const MEMBERS = ['A', 'B', 'C', 'D'];
export const HISTORY_TEAM = `version: 1
agents:
  MAIN: { role: coordinator, engine: manual }
${MEMBERS.map((name) => `  ${name}: { role: role${name.toLowerCase()}, engine: manual }`).join('\n')}
`;
export const DAYS = 90;

/** Lives through 90 days on a real hub, by its API alone, until that many tasks are done and events logged. */
export async function makeHistory(repo: Repo, { tasks, events }: { tasks: number; events: number }): Promise<void> {
  const NODE_OPTIONS = `--require ${JSON.stringify(join(appRoot, 'test/skip-day.cjs'))}`;
  const team = teamIn({ ...repo, env: { ...repo.env, NODE_OPTIONS, DAYS_AGO: String(DAYS - 1) } });
  const { url, pid } = await team.up();
  const person = clientOf(team.address()!);
  const logged = async () => ((await (await fetch(`${url}/status`)).json()) as any).counts.events as number;
  let done = 0;

  for (let day = 1; day <= DAYS; day++) {
    const due = Math.round((tasks * day) / DAYS) - done;
    await perSecond(16, due, async (index) => {
      const from = MEMBERS[index % MEMBERS.length]!;
      const { id: task } = await person('task.create', { title: `Mend order export ${done + index}`, owner: from });
      await person('task.update', { task, status: 'doing' });
      await person('task.progress', { from, task, percent: index % 100, step: `Step ${index}` });
      await person('task.update', { task, status: 'done' });
    });
    done += due;
    // A message to four logs nine events: it is stored, and each has it delivered and processed.
    const messages: string[] = [];
    const count = Math.ceil(((events * day) / DAYS - (await logged())) / 9);
    await perSecond(32, count, async (index) => {
      const task = `T${1 + (index % done)}`;
      messages.push((await person('message.send', { to: MEMBERS, task, text: `Note ${index} of day ${day}` })).id);
    });
    if (messages.length) for (const agent of MEMBERS) await person('message.ack', { agent, messages });
    if (day < DAYS) process.kill(pid, 'SIGUSR2');
  }
  await team.down();
}
