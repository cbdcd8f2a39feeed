import { Cron } from 'croner';
import { z } from 'zod';
import { MAX_TITLE_CHARS } from '../limits';
import { PRIORITIES } from '../task';
import { nameField, word } from './fields';

const rule = z.strictObject({
  match: z.array(z.coerce.string().trim().min(1)).min(1).describe('Keywords, looked for in the title, then the brief'),
  to: nameField.describe('A role or an agent'),
  model: z.string().optional().describe('The model for tasks that this rule routes'),
});

function isSchedule(cron: string, timezone?: string): boolean {
  try {
    new Cron(cron, { timezone }).nextRun();
    return true;
  } catch {
    return false;
  }
}

const schedule = z
  .strictObject({
    cron: z.string().trim().describe('Five fields, such as "0 9 * * 1-5"'),
    timezone: z.string().trim().optional().describe("Such as Asia/Shanghai; by default this computer's"),
    title: z.string().trim().min(1).max(MAX_TITLE_CHARS),
    brief: z.string().optional(),
    to: nameField.optional().describe('A role or an agent; by default the routing table picks'),
    priority: word(PRIORITIES).optional(),
    model: z.string().optional(),
  })
  .superRefine(({ cron, timezone }, context) => {
    const complain = (field: string, message: string): void =>
      context.addIssue({ code: 'custom', path: [field], message });
    if (!isSchedule(cron))
      complain('cron', 'must be five fields (minute, hour, day, month, weekday), such as 0 9 * * 1-5');
    else if (!isSchedule(cron, timezone)) complain('timezone', 'must be a time zone, such as Asia/Shanghai');
  });

export type Schedule = z.output<typeof schedule>;

export const tasksSettings = {
  routing: z.array(rule).default([]).describe('Picks the owner of a task that names none; the first match wins'),
  schedules: z.record(nameField, schedule).default({}).describe('Tasks that are created and dispatched on time'),
  board: z
    .strictObject({
      wip: z.number().int().min(1).optional().describe('Tasks in progress per agent; by default 1, or any if manual'),
      pull: word(['dispatched', 'owned'])
        .default('dispatched')
        .describe('What a free agent takes next: only what was dispatched, or any To do task that it owns'),
      stall_minutes: z.number().positive().default(30).describe('Silence after which a task in Doing is stalled'),
    })
    .prefault({}),
};
