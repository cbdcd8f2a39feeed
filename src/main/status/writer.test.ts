import { Ajv2020 } from 'ajv/dist/2020';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { contractHub, contractOf } from '../../../test/contract';

const CONTRACT = contractOf(
  'fields:\n  mode: { enum: [open, frozen], initial: open }',
  `role: backend
fields:
  backend.stage: { enum: [draft, ready, gone], initial: draft, transitions: { draft: ready, ready: [draft, gone] } }
  backend.count: { type: integer, minimum: 0 }
only_while: { when: 'mode == "open"', write: notes.* }`,
  'role: frontend\nsee: [backend.stage]',
);

test('a refusal says what was allowed, changes nothing, and is in violation_log', async () => {
  const t = await contractHub(CONTRACT);
  await expect(t.set('frontend', 'backend.stage', 'ready')).rejects.toMatchObject({
    code: 'forbidden',
    message: 'frontend may not write backend.stage. It may write frontend.*.',
  });
  await expect(t.set('backend', 'backend.stage', 'gone')).rejects.toThrow('It may go to ready.');
  await expect(t.set('backend', 'backend', { count: 1 })).rejects.toThrow('backend.stage cannot be absent');
  const both = { 'backend.stage': 'ready', 'backend.count': -1 };
  await expect(t.as('backend')('state.update', { values: both })).rejects.toThrow('It takes: integer from 0.');
  await expect(t.set(undefined, 'workflow_id', 'x')).rejects.toThrow('The hub alone');
  expect(await t.get('backend')).toEqual({ stage: 'draft', count: null });

  const log = () => t.repo.read('.team/shared/violation_log').trim().split('\n');
  await expect.poll(() => log().length).toBe(5);
  expect(JSON.parse(log()[0]!)).toMatchObject({
    agent: 'frontend',
    kind: 'field',
    allowed: 'It may write frontend.*.',
  });
});

test('a permission holds only under its condition, and a narrowed view hides the rest', async () => {
  const t = await contractHub(CONTRACT);
  await t.set('backend', 'notes.a', 1);
  await t.set(undefined, 'mode', 'frozen');
  await expect(t.set('backend', 'notes.a', 2)).rejects.toThrow('only while mode == "open"');

  const { value } = await t.as('frontend')('state.get', {});
  expect(value).toMatchObject({ backend: { stage: 'draft' } });
  expect(JSON.stringify(value)).not.toMatch(/count|notes|frozen/);
  await expect(t.as('frontend')('state.get', { path: 'mode' })).rejects.toMatchObject({ code: 'forbidden' });
  expect((await t.as('frontend')('state.history', {})).map(({ path }) => path)).toEqual(['backend.stage']);
  const call = { kind: 'read', tool: 'Read', paths: [`${t.repo.root}/.team/shared/status.json`] } as const;
  expect(t.hub.status.checkTool('frontend', { ...call, paths: [...call.paths] })).toContain('state_get');
});

test('a stale write returns the current value, and one with no etag leaves the other in the history', async () => {
  const t = await contractHub(CONTRACT);
  const { etag } = await t.call('state.get', {});
  await t.set('backend', 'backend.count', 1, etag);
  await expect(t.set('backend', 'backend.count', 2, etag)).rejects.toMatchObject({
    code: 'conflict',
    options: { details: { value: 1 } },
  });
  await expect(t.set('backend', 'backend.count', 2, 'nonsense')).rejects.toThrow('is no etag');
  await t.set('backend', 'backend.count', 3);
  expect(await t.call('state.history', { path: 'backend.count', limit: 1 })).toMatchObject([{ before: 1, value: 3 }]);

  expect(t.file()).toMatchObject({ last_modified_by: 'backend', backend: { count: 3 } });
  const fits = new Ajv2020().compile(JSON.parse(t.repo.read('.team/shared/status_v1.schema.json')));
  expect([fits(t.file()), fits({ ...t.file(), mode: 'other' })]).toEqual([true, false]);
});

test('a status past its size or depth is refused', async () => {
  const t = await contractHub('');
  const deep = JSON.parse(`${'{"a":'.repeat(16)}1${'}'.repeat(16)}`);
  for (const value of [deep, 'x'.repeat(256 * 1024)]) {
    await expect(t.set('test', 'test.big', value)).rejects.toMatchObject({ code: 'too_large' });
  }
  expect(await t.get('test')).toBeNull();
});

test('writes with stale etags agree with a simple model', async () => {
  const t = await contractHub('');
  const [groups, keys] = [fc.constantFrom('a', 'b'), fc.constantFrom('x', 'y')];
  const value = fc.nat(2);
  const write = fc.oneof(
    fc.tuple(groups, keys, value).map(([group, key, one]) => ({ group, key, values: { [key]: one } })),
    fc.tuple(groups, value, value).map(([group, x, y]) => ({ group, key: '', values: { x, y } })),
  );
  let run = 0;
  const property = fc.asyncProperty(fc.array(fc.tuple(write, fc.nat(4)), { maxLength: 12 }), async (steps) => {
    const root = `test.run${run++}`;
    // The model is a map of leaves, each with the step that last changed it.
    const leaves = new Map<string, { value: number; step: number }>();
    const etags = [(await t.call('state.get', {})).etag];
    for (const [step, [{ group, key, values }, age]] of steps.entries()) {
      const read = Math.max(0, step - age);
      const touched = Object.entries(values).map(([name, one]) => [`${group}.${name}`, one] as const);
      const isStale = touched.some(([name]) => (leaves.get(name)?.step ?? -1) >= read);
      const path = [root, group, key].filter(Boolean).join('.');
      const outcome = await t.set('test', path, key ? touched[0]![1] : values, etags[read]).catch((error) => error);
      expect(outcome.code).toBe(isStale ? 'conflict' : undefined);
      for (const [name, one] of isStale ? [] : touched) {
        if (leaves.get(name)?.value !== one) leaves.set(name, { value: one, step });
      }
      etags.push((await t.call('state.get', {})).etag);
    }
    for (const name of ['a.x', 'a.y', 'b.x', 'b.y']) {
      expect(await t.get(`${root}.${name}`)).toBe(leaves.get(name)?.value ?? null);
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 25 });
});
