import { z } from 'zod';

export const chatSettings = {
  chat: z
    .strictObject({
      max_hops: z
        .number()
        .int()
        .min(2)
        .max(1000)
        .default(6)
        .describe('the hop at which talk that moves nothing pauses'),
      answer_minutes: z.number().positive().default(15).describe('how long "…" shows for an agent not seen working'),
    })
    .prefault({}),
};
