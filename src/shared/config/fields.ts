import { z } from 'zod';

/** One of a few words, in any letter case. */
export function word<const Words extends readonly [string, ...string[]]>(words: Words): z.ZodType<Words[number]> {
  return z.preprocess((value) => (typeof value === 'string' ? value.trim().toLowerCase() : value), z.enum(words));
}

/** An agent's or a role's name. It is also used as a folder name and a status field, hence the narrow alphabet. */
export const nameField = z
  .string()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}_-]{0,63}$/u, 'must be letters, digits, "_" or "-", up to 64 of them');
