import { fieldsOf } from '../../src/main/server/cli/fields';
import { api } from '../../src/shared/api';
import { HISTORY_TEAM } from '../support/history';
import { retryMail, runAgent, useShell } from './agents';
import type { Day } from './day';
import { planFeature } from './feature';
import { landTask, REVIEW_RULE, restoreSnapshot } from './landing';
import { changeSettings, chat, writeStatus } from './shared-facts';
import { bindRun, handOutTasks, workOnTask } from './tasks';

export const STORY_TEAM = HISTORY_TEAM + REVIEW_RULE;

/** B's mail is left waiting, since it is part of the load. */
async function readMail({ call }: Day): Promise<void> {
  for (const from of ['MAIN', 'A', 'C', 'D']) {
    const messages = (await call('message.inbox', { from })).map(({ id }: any) => id);
    if (messages.length > 0) await call('message.ack', { from, messages });
  }
}

const PARTS = [
  ...[workOnTask, handOutTasks, bindRun, landTask, restoreSnapshot, planFeature],
  ...[writeStatus, chat, changeSettings, runAgent, retryMail, useShell, readMail],
];

const PLAIN_READS = Object.entries(api).flatMap(([name, spec]) => {
  const needsNothing = !fieldsOf(spec).some(({ required }) => required);
  return spec.kind === 'read' && needsNothing && !name.startsWith('lobby.') ? name : [];
});

/** A working day that uses each command of a running hub. */
export async function tellStory(day: Day): Promise<void> {
  const told = new Set<string>();
  const step: Day['step'] = (command, input) => {
    told.add(command);
    return day.step(command, input);
  };
  for (const part of PARTS) await part({ ...day, step });
  await step('metrics.overview', { since: new Date().toLocaleDateString('sv') });
  for (const read of PLAIN_READS.filter((name) => !told.has(name))) await step(read);
}
