import type { Output } from '../../shared/api';
import type { Lock } from '../../shared/api/locks';
import { HUB, HUMAN, sameName } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import type { Bus } from '../bus';
import type { Core } from '../core/core';
import { waitFor } from '../store/wait-for';
import { acquire, describeObstacle } from './acquire';
import { type Held, isOwn } from './held';
import type { Line, Waiter } from './line';
import { PatternIndex } from './pattern-index';
import type { Spelling } from './spelling';

export function serveLocks(core: Core, bus: Bus, spelling: Spelling, held: Held, line: Line): void {
  const { commands, store, config } = core;
  const spell = (files: readonly string[], cwd: string | undefined): string[] => [
    ...new Set(files.map((file) => spelling.normalize(file, cwd))),
  ];

  const waitInLine = async (
    output: Output<'lock.acquire'>,
    seconds: number,
    signal: AbortSignal | undefined,
  ): Promise<Output<'lock.acquire'>> => {
    const asker = { ...output, patterns: output.files };
    const mine = (waiter: Waiter): boolean => isOwn(waiter, asker) && waiter.patterns.join() === asker.patterns.join();
    const why = (): string => line.obstacles(asker).map(describeObstacle)[0] ?? 'the task was closed';
    const look = (): Output<'lock.acquire'> | undefined => {
      if (line.waiters().some(mine)) return undefined;
      const ours = new Set(held.ofTask(asker.task).map(({ pattern }) => pattern));
      if (asker.patterns.every((pattern) => ours.has(pattern))) return { ...output, granted: true };
      throw new Refusal('locked', `No longer in line: ${why()}. \`team trace --task ${asker.task}\` says why.`);
    };
    try {
      return await waitFor(core, { on: ['lock.'], signal, look, timeout: { seconds, message: () => '' } });
    } catch (error) {
      await store.write(() => line.leave((waiter) => mine(waiter) && !waiter.byMail, 'stopped waiting'));
      if (!(error instanceof Refusal) || error.code !== 'timeout') throw error;
      throw new Refusal('locked', `After ${seconds} s, ${why()}. Work on other files, or wait again.`);
    }
  };

  commands.write('lock.acquire', {
    run({ files, task = HUMAN, wait, queue }, { caller, cwd }) {
      if (sameName(task, HUMAN) && caller.kind !== 'person')
        throw new Refusal('invalid', 'Name the task that needs these files, such as T1.');
      const request = { task, agent: caller.name, patterns: spell(files, cwd), cause: 'request' } as const;
      const granted = acquire(store, held, line, request, queue ? 'mail' : wait ? 'call' : undefined);
      return { task, agent: caller.name, files: request.patterns, granted };
    },
    after: (output, { wait, timeout }, call) =>
      output.granted || !wait ? output : waitInLine(output, timeout, call.signal),
    // A place in line goes with its call, so a repeat after a time-out or a restart must be able to ask anew.
    unsettled: ({ granted }, { wait }) => !granted && wait === true,
  });

  commands.write('lock.release', ({ task, files }, { caller, cwd }) => {
    // The root's own spelling counts too, since that is how `team locks` and the Locks view show a lock.
    const only = files && new Set([...spell(files, cwd), ...files]);
    const anyones = caller.kind === 'person' && only;
    const candidates = task ? held.ofTask(task) : anyones ? held.all() : held.ofAgent(caller.name);
    const locks = candidates.filter(({ pattern }) => only?.has(pattern) ?? true);
    const foreign = locks.filter(({ agent }) => agent !== caller.name);
    if (foreign[0] && caller.kind !== 'person') {
      throw new Refusal(
        'forbidden',
        `${foreign[0].pattern} is held by ${foreign[0].agent}. Only its holder or the person can release it.`,
      );
    }
    if (!only)
      line.leave(
        (waiter) => (task ? isOwn(waiter, { task, agent: caller.name }) : waiter.agent === caller.name),
        'unlocked',
      );
    held.remove(locks, foreign.length > 0 ? 'broken by the person' : 'unlocked');
    for (const agent of new Set(foreign.map((lock) => lock.agent))) tellHolder(agent, foreign);
    return { released: locks.map(({ pattern }) => pattern) };
  });

  function tellHolder(agent: string, broken: readonly Lock[]): void {
    const lost = broken.filter((lock) => lock.agent === agent);
    const text = `The person broke your lock on ${lost.map(({ pattern }) => pattern).join(', ')}. Lock it again before any further edit there.`;
    if (config.findAgent(agent)) bus.send({ type: 'notice', from: HUB, to: [agent], task: lost[0]?.task, text });
  }

  commands.read('lock.list', () => {
    const waiters = line.waiters().map((waiter) => ({ ...waiter, wanted: PatternIndex.of(waiter.patterns) }));
    return held.all().map((lock) => ({
      ...lock,
      waiters: waiters.flatMap(({ task, agent, wanted, at }) => {
        const patterns = isOwn(lock, { task, agent }) ? [] : wanted.overlapping(lock.pattern);
        return patterns.length > 0 ? { task, agent, patterns, at } : [];
      }),
    }));
  });
}
