import type { Day } from './day';

export async function writeStatus({ step, call, round }: Day): Promise<void> {
  await step('state.set', { path: 'notes.part1.timed', value: round });
  await step('state.update', { values: { 'notes.part2.timed': round, 'notes.part3.timed': round } });
  await step('state.unset', { path: 'notes.part1.timed' });
  const { value } = await call('state.get');
  value.notes.part4.timed = round;
  await step('state.merge', { text: JSON.stringify(value) });

  const name = 'system_diagram.mermaid';
  await step('shared.put', { name, text: `graph TD\n${`  api --> ${round}\n`.repeat(500)}` });
  await step('shared.get', { name });
  await step('shared.versions', { name });
  await step('shared.restore', { name, version: 1 });
}

export async function chat({ step, call, round }: Day): Promise<void> {
  const { seq: post } = await step('chat.send', { from: 'D', text: `Round ${round} is going well.` });
  const { task } = await step('chat.make_task', { post });
  await call('task.update', { task, status: 'cancelled' });
  const { cursor } = (await step('chat.history')).at(-1);
  await step('chat.mark_read', { cursor });
}

export async function changeSettings({ step, call, round }: Day): Promise<void> {
  const { text: base } = await call('config.get');
  const { text } = await step('config.set', { changes: [{ path: ['routing'], value: [{ match: [round], to: 'A' }] }] });
  await step('config.replace', { base: text, text: base });
  for (const write of ['config.trust', 'config.restore', 'contract.restore', 'contract.reload']) await step(write);
}
