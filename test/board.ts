import { expect } from 'vitest';
import type { Input } from '../src/shared/api';
import { manualClock } from './clock';
import { testHub } from './hub';
import { MANUAL_TEAM } from './repo';
import { until } from './team';

export const MINUTE = 60_000;

/** A hub with manual agents on a clock of its own. `settings` are further lines of team.yaml. */
export async function boardHub(settings = '', options: Parameters<typeof testHub>[0] = {}) {
  const clock = manualClock(Date.parse('2030-03-04T00:00:00Z'));
  const t = await testHub({ team: MANUAL_TEAM + settings, clock, ...options });
  const task = (id: string) => t.hub.tasks.view(id);
  /** Reads an agent's inbox, which is the first acknowledgement. */
  const read = (agent: string) => t.as(agent)('message.inbox', {});
  return Object.assign(t, {
    clock,
    task,
    read,
    mail: async (agent: string, type: string) => (await read(agent)).filter((message) => message.type === type),
    /** Has the coordinator assign a task, and its owner read the assignment. */
    async begin(id: string, to: string, more: Partial<Input<'task.assign'>> = {}) {
      await t.as('MAIN')('task.assign', { task: id, to, title: `Work of ${id}`, ...more });
      await read(to);
    },
    /** Reports a task done, and waits until it is and the queue has moved on. */
    async finish(id: string, text?: string) {
      await t.as(task(id).owner!)('task.done', { task: id, text });
      await until(() => task(id).status === 'done');
      await clock.advance(0);
    },
  });
}

export const refusal = (code: string, text: string) => ({ code, message: expect.stringContaining(text) });
