import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { contractOf } from '../../../../test/contract';
import { appRoot } from '../../../../test/repo';
import { Refusal } from '../../../shared/refusal';
import { checkedContract } from './check';
import { parseContract } from './parse';

const template = (language: string) =>
  readFileSync(`${appRoot}/resources/templates/fullstack/${language}/contract.md`, 'utf8').replace(/{{.*?}}/g, 'src');
const meaningOf = (text: string) => {
  const { fields, roles, triggers } = parseContract(text);
  return { fields, roles, triggers };
};

test.each([
  ['role: a\nwirte: [a.*]', 5, 'wirte'],
  ['role: a\nwrite: [a.*.b]', 5, 'no field pattern'],
  ['shell: false', 4, 'needs `role: NAME`'],
  ['fields:\n  a.b: { enum: [x], initial: y }', 5, 'It takes: one of x'],
  ['fields:\n  a: {}\n  a.b: {}', 6, 'overlaps a'],
  ['fields:\n  a: { enum: [x], transitions: { x: z } }', 5, 'its enum lacks'],
  ['triggers:\n  - { name: t, when: "a.b >", log: x }', 5, 'not valid CEL'],
  ['fields:\n  a.b: {}\ntriggers:\n  - name: t\n    when: a.c == 1\n    log: x', 8, 'reads a.c'],
  ['triggers:\n  - { name: t, changed: a, say: hi }', 5, 'needs both `wake`'],
])('refuses %j at line %i', async (yaml, line, reason) => {
  const refusal = await checkedContract(contractOf(yaml)).catch((error) => error);
  expect(refusal.message).toContain(`contract.md line ${line}: `);
  expect(refusal.message).toContain(reason);
});

test('rules outside a YAML block are refused, not taken for prose', () => {
  expect(() => parseContract('# A\n```\nrole: a\n```\n')).toThrow('line 3');
  expect(() => parseContract('# A\n```yaml\nrole: a\n')).toThrow('never closed');
});

test('the English and Chinese templates set the same rules', async () => {
  const words = ['prose', 'say', 'log'];
  const rulesOf = (text: string) => JSON.stringify(meaningOf(text), (key, value) => (words.includes(key) ? '' : value));
  expect((await checkedContract(template('en'))).roles).toHaveLength(4);
  expect(rulesOf(template('zh'))).toBe(rulesOf(template('en')));
});

test('rules are read as written, whatever the prose, fence and line ends around them', async () => {
  const word = fc.stringMatching(/^[a-z][a-z0-9]{0,6}$/);
  const role = fc.record({ role: word, edit: fc.array(word), shell: fc.boolean(), prose: fc.lorem() });
  const fence = fc.constantFrom('```yaml', '~~~yml', '````YAML', '``` yaml');
  const roles = fc.uniqueArray(role, { selector: ({ role }) => role, maxLength: 4 });
  const property = fc.property(roles, fence, fc.constantFrom('\n', '\r\n', '\r'), (all, open, end) => {
    const lines = all.flatMap(({ prose, ...rules }) => [
      '## Role',
      prose,
      open,
      JSON.stringify(rules),
      open.replace(/[^`~]/g, ''),
    ]);
    const expected = all.map((one) => ({ ...one, prose: `## Role\n${one.prose}` }));
    expect(parseContract(lines.join(end)).roles).toMatchObject(expected);
  });
  await fc.assert(property, { seed: 4, numRuns: 100 });
});

test('a damaged contract is read, or refused with a line that it has', async () => {
  const text = template('en');
  const junk = fc.constantFrom('', '\n', '```', ': ', '- ', '[', '{', '"', '*a', '&a ', '\t', '#', '.', '状', '\\');
  const property = fc.asyncProperty(fc.nat(text.length), fc.nat(30), junk, async (at, cut, put) => {
    const damaged = text.slice(0, at) + put + text.slice(at + cut);
    await checkedContract(damaged).catch((error) => {
      expect(error).toBeInstanceOf(Refusal);
      expect(error.options.details.line).toBeGreaterThan(0);
      expect(error.options.details.line).toBeLessThanOrEqual(damaged.split('\n').length);
    });
  });
  await fc.assert(property, { seed: 4, numRuns: 100 });
});
