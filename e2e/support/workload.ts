import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { type App, expect } from './app';

export const WORKERS = ['A', 'B', 'C', 'D', 'E'];
const SHARED = ['shared-0.txt', 'shared-1.txt', 'shared-2.txt'];
const OPEN_AT_ONCE = 8;
/** Every fourth task is a background process, which writes its title down each time it runs. */
const isRun = (number: number) => number % 4 === 3;

const command = JSON.stringify([process.execPath, join(import.meta.dirname, 'worker.cjs'), '../ledger.jsonl']);
export const WORKLOAD = {
  team: `version: 1
agents:
  MAIN: { role: coordinator, engine: manual }
${WORKERS.map((name) => `  ${name}: { role: role${name.toLowerCase()}, engine: command, command: ${command} }`).join('\n')}
checks:
  test: { run: 'test -z "$(sort shared-*.txt | uniq -d)"' }
`,
  files: Object.fromEntries(SHARED.map((name) => [name, ''])),
};

const linesOf = (path: string) => (existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : []);

/** Keeps five agents in tasks, locks, status writes, chat and commits. `finish` checks that all of it holds together. */
export function startWorkload(app: App) {
  const { team, repo } = app;
  const dispatched: string[] = [];
  const unfinished = async () => {
    const { counts } = await team.api('task.board');
    return counts.todo + counts.doing + counts.review;
  };
  let feeding = true;
  const fed = (async () => {
    for (let owed = false; feeding || owed; await pause(50)) {
      try {
        if (!owed && (await unfinished()) >= OPEN_AT_ONCE) continue;
        owed = true;
        const number = dispatched.length;
        const title = `Job ${number}`;
        const how = isRun(number) ? { runtime: 'process', command: `echo ${title} >> ../runs.txt; sleep 0.3` } : {};
        const agent = isRun(number) ? 'MAIN' : WORKERS[number % WORKERS.length];
        dispatched.push((await team.api('task.dispatch', { title, agent, id: title, ...how })).id);
        owed = false;
      } catch (error) {
        // With no code it is no refusal: the hub is down, and the same id is tried again.
        if ((error as any).code) throw error;
      }
    }
  })();

  async function finish() {
    feeding = false;
    await fed;
    const stuck = async () => (await team.api('task.list')).filter((task: any) => task.status !== 'done');
    const describe = ({ id, status, waiting, conclusion }: any) => `${id} ${status}: ${waiting ?? conclusion}`;
    await expect.poll(async () => (await stuck()).map(describe), { timeout: 120_000 }).toEqual([]);
    expect((await team.api('task.board')).counts.done).toBe(dispatched.length);

    const worked = dispatched.filter((_, number) => !isRun(number)).toSorted();
    const runs = dispatched.flatMap((_, number) => (isRun(number) ? `Job ${number}` : [])).toSorted();
    const committed = repo.git('log', '--format=%(trailers:key=Task,valueonly)').split(/\s+/).filter(Boolean);
    expect(linesOf(join(repo.scratch, 'runs.txt')).toSorted(), 'each run ran once').toEqual(runs);
    expect(committed.toSorted(), 'one commit a task').toEqual(worked);
    expect(SHARED.flatMap((name) => linesOf(join(repo.root, name))).toSorted(), 'no edit was lost').toEqual(worked);
    expect(repo.git('status', '--porcelain')).toBe('');
    repo.git('fsck', '--strict');
    expect(await team.api('lock.list')).toEqual([]);
    expect(await team.api('attention.list')).toEqual([]);

    const shown = (name: string) => () => JSON.parse(repo.read(`.team/shared/${name}`));
    await expect.poll(shown('board.json')).toEqual(await team.api('task.board'));
    await expect.poll(shown('status.json')).toEqual((await team.api('state.get')).value);
    const chat = await team.api('chat.history', { limit: 1_000_000 });
    expect(chat.map(({ text }: any) => text.split(' ')[0]).toSorted(), 'each post stands once').toEqual(worked);
    const [{ seq: logged }] = await team.api('event.list', { limit: 1 });
    await app.stop();

    const journal = join(repo.root, '.git/bullpen/journal');
    const events = readdirSync(journal).flatMap((file) => linesOf(join(journal, file)).map((line) => JSON.parse(line)));
    expect(events.length).toBeGreaterThanOrEqual(logged);
    expect(events.findIndex(({ seq }, index) => seq !== index + 1)).toBe(-1);
    expect(doublyHeld(events)).toEqual([]);
    const lastChanges = events.filter(({ type, data }) => type === 'status.changed' && /\.last$/.test(data.fields[0]));
    expect(lastChanges, 'each status write stands once').toHaveLength(worked.length);

    const confirmed = linesOf(join(repo.scratch, 'ledger.jsonl')).map((line) => JSON.parse(line));
    const posts = new Map(chat.map(({ id, text }: any) => [id, text]));
    const chats = confirmed.filter(({ command }) => command === 'chat.send');
    expect(chats.filter(({ input, output }) => posts.get(output.id) !== input.text)).toEqual([]);
    return { tasks: dispatched.length, commits: committed.length, events: events.length };
  }

  return { dispatched, finish };
}

/** Replays the journal, and gives each grant of a file that another task held at the time. */
function doublyHeld(events: any[]) {
  const holders = new Map<string, string>();
  return events.filter(({ type, data: { task, patterns } }) => {
    if (type === 'lock.released') for (const pattern of patterns) holders.delete(pattern);
    if (type !== 'lock.granted') return false;
    const clash = patterns.some((pattern: string) => (holders.get(pattern) ?? task) !== task);
    for (const pattern of patterns) holders.set(pattern, task);
    return clash;
  });
}
