import { expect, test } from 'vitest';
import { contractHub, contractOf } from '../../../../test/contract';

const FIELDS = `fields:
  backend.n: { type: integer, initial: 0 }
  test.n: { type: integer, initial: 0 }
  flip: { type: boolean }
  open: { type: boolean, initial: false }`;

test('a condition fires once on each edge, also across a restart', async () => {
  const t = await contractHub(contractOf(FIELDS, 'role: test\ntriggers: { name: big, when: backend.n > 1, say: Go. }'));
  for (const n of [1, 2, 3]) await t.set('backend', 'backend.n', n);
  await t.restart();
  await t.set('backend', 'backend.n', 4);
  expect(await t.mail('test')).toEqual(['[big] Go.']);
  for (const n of [0, 2]) await t.set('backend', 'backend.n', n);
  expect(await t.mail('test')).toHaveLength(2);
});

test('a cycle of triggers that set fields is stopped and named, and the write stands', async () => {
  const t = await contractHub(
    contractOf(`${FIELDS}
triggers:
  - { name: down, when: flip == true, set: { flip: false } }
  - { name: up, when: flip == false, set: { flip: true } }`),
  );
  await t.call('state.update', { values: { flip: true, 'backend.n': 1 } });
  expect(t.needs('trigger_cycle')).toMatchObject([{ title: 'A cycle of triggers was stopped: down → up → down' }]);
  expect(await t.get('backend.n')).toBe(1);
});

test('a cycle that runs through agents is stopped too, until the person resumes it', async () => {
  const t = await contractHub(
    contractOf(`${FIELDS}
triggers:
  - { name: ping, changed: backend.n, wake: test, say: Yours. }
  - { name: pong, changed: test.n, wake: backend, say: Yours. }`),
  );
  for (let n = 1; n <= 6; n++) {
    await t.set('backend', 'backend.n', n);
    if (n < 6) await t.set('test', 'test.n', n);
  }
  expect(await t.mail('test')).toHaveLength(5);
  expect(t.needs('trigger_cycle')[0]!.title).toContain('ping → pong → ping');
  await t.call('attention.answer', { key: 'cycle:ping', action: 'resume' });
  expect(await t.mail('test')).toHaveLength(6);
});

test('an action that no role may take is reported, and is taken once one may', async () => {
  const t = await contractHub(
    contractOf(
      `${FIELDS}\ntriggers: { name: lost, changed: test.n, wake: designer, say: Draw. }`,
      `role: frontend
only_while: { when: open, edit: tailwind.config.js }
triggers: { name: style, when: backend.n == 1, say: Style it., needs: { edit: tailwind.config.js } }`,
    ),
  );
  await t.set('backend', 'backend.n', 1);
  await t.set('test', 'test.n', 1);
  expect(t.needs('pending_action').map(({ detail }) => detail)).toEqual([
    expect.stringContaining('only while open'),
    expect.stringContaining('No agent has the role designer'),
  ]);
  expect(await t.mail('frontend')).toEqual([]);
  await t.set(undefined, 'open', true);
  expect(await t.mail('frontend')).toEqual(['[style] Style it.']);
  expect(t.needs('pending_action')).toHaveLength(1);
});
