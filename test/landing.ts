import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { testHub } from './hub';

const AGENTS = `version: 1
agents:
  MAIN: { role: coordinator, engine: manual }
  A: { role: frontend, engine: manual }
  B: { role: backend, engine: manual }
`;

/** A check that fails while any text file holds the word BROKEN. */
export const CHECK = `checks:\n  test: { run: '! grep -r --include=*.txt BROKEN .' }\n`;

export const lines = (...changed: [number, string][]) =>
  `${Array.from({ length: 12 }, (_, i) => new Map(changed).get(i + 1) ?? `line ${i + 1}`).join('\n')}\n`;

/** A hub whose agents the test plays. `settings` are further lines of team.yaml. */
export async function landingHub(settings = CHECK, options: Parameters<typeof testHub>[0] = {}) {
  const t = await testHub({
    ...options,
    team: AGENTS + settings,
    files: { 'a.txt': lines(), 'b.txt': lines(), '.gitignore': '.env\n.team/shared/\n', ...options.files },
  });
  const rest = async (task: string) => {
    await t.hub.landing.idle();
    return { ...t.hub.tasks.view(task), proof: await t.call('landing.proof', { task }) };
  };
  return Object.assign(t, {
    /** Assigns a task, and has its owner read the assignment. */
    async begin(task: string, agent: string, files: string[], title = `Work of ${task}`) {
      await t.call('task.assign', { task, to: agent, files, title });
      await t.as(agent)('message.inbox', {});
    },
    /** Writes a file where the agent works. */
    async edit(agent: string, path: string, text: string) {
      const file = join((await t.as(agent)('checkout.get', {})).dir, path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text);
    },
    /** Reports a task done, and gives it once the hub has gone as far as it can. */
    async report(task: string, text?: string) {
      await t.as(t.hub.tasks.get(task).owner!)('task.done', { task, text });
      return rest(task);
    },
    rest,
    question: (task: string) => t.hub.attention.list().find(({ key }) => key === `landing:${task}`),
    async answer(task: string, action: string, value?: string) {
      await t.call('attention.answer', { key: `landing:${task}`, action, value });
      return rest(task);
    },
    mailOf: async (agent: string) => (await t.as(agent)('message.inbox', {})).map(({ text }) => text).join('\n'),
    subjects: () => t.repo.git('log', '--format=%s').split('\n'),
    committed: (commit = 'HEAD') =>
      t.repo.git('show', '--format=', '--name-only', '-z', commit).split('\0').slice(0, -1),
  });
}
