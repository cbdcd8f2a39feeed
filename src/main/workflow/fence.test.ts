import { join } from 'node:path';
import { expect, test } from 'vitest';
import { featureHub } from '../../../test/feature';

// The engine tells of turns, and its program is missing, so the test plays them.
const team = 'version: 1\nagents:\n  MAIN: { role: coordinator, engine: claude, env: { CLAUDE_PATH: /nowhere } }\n';

test('a planning turn that was cut short is still fenced when it carries on, and one that the person types is not', async () => {
  const t = await featureHub({ team });
  const { store, agents } = t.hub;
  const edit = () =>
    agents.gateOf('MAIN').starting({ kind: 'edit', tool: 'Write', paths: [join(t.repo.root, 'a.js')] });
  const nextTurn = (messages: string[]) =>
    store.write(() => {
      store.emit('agent.turn_ended', { agent: 'MAIN', messages: [], text: '', error: 'interrupted' });
      store.emit('agent.turn_started', { agent: 'MAIN', messages });
    });
  await t.call('workflow.design', { requirement: 'Export orders' });
  await t.as('MAIN')('message.inbox', {});
  expect(await edit()).toContain('still being planned');
  await nextTurn(['m9-carry']);
  expect(await edit()).toContain('still being planned');
  await nextTurn([]);
  expect(await edit()).toBeUndefined();
});
