import type { Repo } from '../../test/repo';
import { teamIn } from '../../test/team';
import { clientOf } from './client';
import { perSecond, range } from './measure';

const USUAL = { files: 500, doing: 10, todo: 20, locksEach: 10, fields: 200, mail: 100, posts: 1000 };
const pathOf = (n: number) => `src/part${n % 50}/file${n}.js`;

export const fillChat = (call: ReturnType<typeof clientOf>, posts: number) =>
  perSecond(32, posts, (n) =>
    call('chat.send', { from: 'B', text: `Post ${n}. ${'A few more words. '.repeat(n % 30)}` }),
  );

/** Starts a hub in the thick of its work: a usual amount of everything that is open, times `scale`. */
export async function openBusy(newRepo: (files: Record<string, string>) => Repo, settings: string, scale: number) {
  const repo = newRepo({
    '.team/team.yaml': settings,
    ...Object.fromEntries(range(USUAL.files * scale).map((n) => [pathOf(n), `export const value = ${n};\n`])),
  });
  const team = teamIn(repo);
  await team.up();
  const call = clientOf(team.address()!);
  const each = (count: number, work: (n: number) => unknown) => perSecond(16, count * scale, work);
  await each(USUAL.doing, (n) => {
    const files = range(USUAL.locksEach).map((lock) => pathOf(n * USUAL.locksEach + lock));
    repo.write(files[0]!, 'half done\n');
    return call('lock.acquire', { from: 'B', task: `DOING${n}`, files });
  });
  await each(USUAL.todo, (n) =>
    call('task.create', { title: `Open task ${n}`, owner: 'C', dependencies: n % 2 ? [`DOING${n >> 1}`] : [] }),
  );
  await each(USUAL.fields, (n) => call('state.set', { path: `notes.part${n % 20}.field${n}`, value: `value ${n}` }));
  await each(USUAL.mail, (n) => call('message.send', { to: ['B'], text: `Waiting note ${n}` }));
  await fillChat(call, USUAL.posts * scale);
  return { repo, team, call };
}

export type Busy = Awaited<ReturnType<typeof openBusy>>;
