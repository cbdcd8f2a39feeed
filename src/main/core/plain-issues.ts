import { z } from 'zod';
import { oneLine } from '../../shared/text';

const MISSING = 'is required';
const EMPTY = 'is empty';

const KINDS: Record<string, string> = {
  array: 'must be a list, such as ["a", "b"]',
  boolean: 'must be true or false',
  int: 'must be a whole number',
  number: 'must be a number',
  object: 'must be an object of named fields',
  record: 'must be an object of named fields',
  string: 'must be text',
};

const OTHERWISE = 'has a form that it does not take';

/** Give it to `safeParse` as `error`, for plain words in place of zod's own. A message that a schema gives stays. */
export function plainly(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      if (issue.input === undefined) return MISSING;
      return issue.input === null ? EMPTY : (KINDS[issue.expected] ?? OTHERWISE);
    case 'invalid_value':
      return `must be one of ${issue.values.join(', ')}`;
    case 'invalid_format':
      return issue.format === 'url' ? 'must be an address, such as https://example.com' : OTHERWISE;
    case 'invalid_key':
      return issue.issues[0]?.message ?? OTHERWISE;
    case 'unrecognized_keys': {
      const fields = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      return `has no field "${oneLine(issue.keys.join('", "'), 100)}". It takes: ${fields.join(', ') || 'nothing'}`;
    }
    case 'too_big':
      if (issue.origin === 'string') return `may have up to ${issue.maximum} characters`;
      if (issue.origin === 'array') return `may have up to ${issue.maximum} items`;
      return issue.inclusive ? `must be at most ${issue.maximum}` : `must be under ${issue.maximum}`;
    case 'too_small':
      if (issue.origin === 'string' || issue.origin === 'array') return 'must not be empty';
      return issue.inclusive ? `must be at least ${issue.minimum}` : `must be over ${issue.minimum}`;
    default:
      return OTHERWISE;
  }
}

/** One problem with its field, such as `to.0: must be text`. */
export function describeIssue({ path, message }: z.core.$ZodIssue): string {
  const where = oneLine(path.join('.'), 100);
  const problem = oneLine(message, 400);
  if (message === MISSING) return `${where} is required`;
  if (message === EMPTY) return `${where || 'it'} is empty`;
  return where ? `${where}: ${problem}` : problem;
}
