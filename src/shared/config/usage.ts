import { z } from 'zod';

export const MEASURES = ['turns', 'tokens', 'minutes', 'usd'] as const;
export type Measure = (typeof MEASURES)[number];

const cap = z.union([z.number().positive(), z.literal(false)], 'must be a number above 0, or false for no cap');
const perMillion = z.number().nonnegative();

function caps(
  turns: number,
  tokens: number,
  minutes: number,
): z.ZodPrefault<z.ZodObject<Record<Measure, z.ZodDefault<typeof cap>>, z.core.$strict>> {
  return z
    .strictObject({
      turns: cap.default(turns).describe('wake-ups of any kind'),
      tokens: cap.default(tokens).describe('input, output and cached tokens together'),
      minutes: cap.default(minutes).describe('time that agents spend working, summed'),
      usd: cap.default(false).describe('a money budget, which counts only the cost that is known'),
    })
    .prefault({});
}

export const usageSettings = {
  caps: z
    .strictObject({ task: caps(200, 200_000_000, 480), day: caps(5000, 2_000_000_000, 6000) })
    .prefault({})
    .describe('Work pauses when one task, or the whole team in one day, reaches any of these'),
  prices: z
    .record(z.string().min(1), z.strictObject({ input: perMillion, output: perMillion, cached: perMillion.optional() }))
    .default({})
    .describe("US dollars per million tokens, by a part of the model's name; the longest match wins"),
};
