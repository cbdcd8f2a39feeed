import { z } from 'zod';
import { word } from '../config/fields';
import { MAX_TEXT_CHARS } from '../limits';
import { PRIORITIES } from '../task';
import { field, filePatterns, list } from './define';

export const taskId = field.task.describe('the task, such as T1');

/** What describes a task, wherever one is made or changed. */
export const details = {
  brief: z.string().max(MAX_TEXT_CHARS).optional().describe('what to do'),
  files: filePatterns.optional().describe('files, folders or globs to lock for it'),
  dependencies: list(field.task).optional().describe('tasks that must be done first'),
  successCriteria: z
    .string()
    .max(MAX_TEXT_CHARS)
    .optional()
    .meta({ description: 'how to tell that it is done; repeat it for more lines', lines: true }),
  deadline: z.string().trim().max(64).optional().describe('2027-03-01, 2027-03-01T17:00, or from now: 30m, 2h, 3d'),
  priority: word(PRIORITIES).optional().describe('urgent, high, normal or low'),
  uses: list(field.title).optional().describe('interfaces whose changes it must hear of'),
  model: z.string().trim().max(200).optional().describe('the model for this task alone'),
};

export type Details = z.output<z.ZodObject<typeof details>>;
