import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { featureHub, planned } from '../../../test/feature';
import { overlaps } from '../locks/patterns';
import { parsePlan, putInOrder } from './plan';

test('a wrong plan goes back with the reason, and leaves no task behind', async () => {
  const t = await featureHub();
  await t.call('workflow.schedule', { task: 'Export orders' });
  const fine = planned('a', 'A', ['a.js']);
  const cases: [string | object, string][] = [
    ['First A builds the page, then B the API.', 'must be a JSON list'],
    [[], '1 to 100 tasks'],
    [[fine, planned('b', 'B', ['b.js'], ['c']), planned('c', 'B', ['c.js'], ['b'])], 'cycle: b → c → b'],
    [[fine, planned('b', 'Zed', ['b.js'])], 'There is no agent "Zed". The agents are MAIN, A, B.'],
    [[planned('b', 'B', ['b.js'], ['x'])], '"b" depends on "x"'],
    [[fine, fine], 'Two tasks have the id "a"'],
    [[{ ...fine, assignee: 'A' }], 'assignee'],
    [[{ ...fine, success_criteria: undefined }], 'success_criteria'],
    [[planned('a', 'A', ['../other/a.js'])], 'outside the project'],
    [Array.from({ length: 101 }, (_, n) => planned(`t${n}`, 'A', ['a.js'])), '1 to 100 tasks'],
  ];
  for (const [plan, reason] of cases) await expect(t.handIn(plan)).rejects.toThrow(reason);
  expect(await t.show()).toMatchObject({ step: 'schedule', tasks: [] });
  expect((await t.call('task.show', { task: 'T1' })).logs.at(-1)!.text).toContain('Result refused');

  await t.handIn([planned('a', 'A', ['./src/*.js']), planned('b', 'B', ['src/b.js']), planned('c', 'B', ['docs'])]);
  expect((await t.show()).tasks.map(({ dependencies }) => dependencies)).toEqual([[], ['T2'], []]);
});

test('any plan is ordered so that tasks that share files never run together, and others are left free', async () => {
  const files = fc.subarray(['src/**', 'src/a.js', 'src/*.ts', 'src/b.ts', 'docs', 'docs/x.md', 'lib'], {
    minLength: 1,
  });
  const drafts = fc.array(fc.tuple(files, fc.array(fc.nat(7), { maxLength: 2 })), { minLength: 1, maxLength: 8 });
  const property = fc.property(drafts, (all) => {
    // Each depends only on later ones, so there is no cycle and the written order is never the right one.
    const plan = all.map(([paths, after], n) =>
      planned(`${n}`, 'A', [...paths, 'package.json'], after.filter((m) => m > n && m < all.length).map(String)),
    );
    const share = (a: string, b: string) => all[+a]![0].some((x) => all[+b]![0].some((y) => overlaps(x, y)));
    const behind = new Map<string, string[]>();
    for (const { id, dependencies } of putInOrder(parsePlan(JSON.stringify(plan)))) {
      const own = plan[+id]!.dependencies;
      expect(dependencies).toEqual(expect.arrayContaining(own));
      expect(dependencies.filter((other) => !own.includes(other) && !share(id, other))).toEqual([]);
      const waits = dependencies.flatMap((other) => [other, ...behind.get(other)!]);
      expect([...behind.keys()].filter((other) => share(id, other) && !waits.includes(other))).toEqual([]);
      behind.set(id, waits);
    }
    expect(behind.size).toBe(all.length);
  });
  await fc.assert(property, { seed: 6, numRuns: 200 });
});
