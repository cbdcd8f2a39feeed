import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contractHub, contractOf } from '../../../../test/contract';

const PATH = '.team/contract.md';
const backend = (rules = '', stages = 'draft, ready') =>
  contractOf(`role: backend\n${rules}\nfields:\n  backend.stage: { enum: [${stages}], initial: draft }`);

test('writes that come during a reload wait, and are judged by the new contract', async () => {
  const t = await contractHub(backend());
  const states: string[] = [];
  t.hub.store.after('contract.state_changed', ({ data }) => states.push(data.state));
  t.repo.write(PATH, backend('write: [backend.*, notes.*]'));
  const reload = t.call('contract.reload', {});
  await Promise.resolve();
  expect(t.file().contract_status).toBe('reload_pending');
  await Promise.all(Array.from({ length: 20 }, (_, n) => t.set('backend', `notes.n${n}`, n)));

  expect(await reload).toEqual({ version: 2, changed: ['contract.md'] });
  expect(Object.keys((await t.get('notes')) as object)).toHaveLength(20);
  expect(t.file()).toMatchObject({ contract_status: 'active', contract_version: 2 });
  expect(states.slice(-2)).toEqual(['reload_pending', 'active']);
  expect(existsSync(join(t.repo.root, '.team/shared/status_v2.schema.json'))).toBe(true);
  expect(await t.mail('backend')).toEqual([expect.stringContaining('backend.*, notes.*')]);
});

test('a contract that is invalid, or that the status does not fit, is refused and the old one stays', async () => {
  const t = await contractHub(backend());
  await t.set('backend', 'backend.stage', 'ready');
  t.repo.write(PATH, backend('shell: maybe'));
  await expect(t.call('contract.reload', {})).rejects.toThrow('contract.md line 5: shell');
  t.repo.write(PATH, '');
  await expect(t.call('contract.reload', {})).rejects.toThrow('the file is empty');
  t.repo.write(PATH, backend('', 'draft'));
  await expect(t.call('contract.reload', {})).rejects.toThrow(/line 7: .*today's status does not fit/);
  await expect(t.as('backend')('contract.reload', {})).rejects.toMatchObject({ code: 'forbidden' });

  await t.restart();
  expect(t.needs('contract')).toMatchObject([{ detail: expect.stringContaining('line 7') }]);
  await t.set('backend', 'backend.stage', 'draft');
  expect(await t.call('contract.get', {})).toMatchObject({ version: 1, state: 'active', text: backend() });
});

test('reload_trigger applies what narrows, and holds what widens or runs for the person', async () => {
  const t = await contractHub(backend());
  const touch = (path: string, text: string, trigger: string) => {
    t.repo.write(path, text);
    t.repo.write(trigger, '');
  };
  touch(PATH, backend('shell: false'), '.team/reload_trigger');
  await expect.poll(() => t.get('contract_version')).toBe(2);

  touch(PATH, backend('write: ["*"]'), '.team/shared/reload_trigger');
  await expect.poll(() => t.get('contract_status')).toBe('awaiting_approval');
  expect(t.needs('contract')[0]!.detail).toBe('backend: write gains *\nbackend: shell is turned on');
  await expect(t.set('backend', 'test.x', 1)).rejects.toMatchObject({ code: 'forbidden' });
  t.repo.write(PATH, backend('write: ["*"]\npublishes: later.json'));
  await t.call('attention.answer', { key: 'contract', action: 'accept' });
  expect((await t.call('contract.get', {})).text).toBe(backend('write: ["*"]'));

  const team = t.repo.read('.team/team.yaml');
  touch('.team/team.yaml', `${team}checks: { test: { run: echo hi } }\n`, '.team/reload_trigger');
  await expect.poll(() => t.needs('contract')[0]?.detail).toContain('would run checks.test.run: echo hi');
  await t.call('attention.answer', { key: 'contract', action: 'restore' });
  expect([t.repo.read('.team/team.yaml'), t.hub.config.current.checks]).toEqual([team, {}]);
});
