import { until } from '../../test/team';
import type { Day } from './day';

const agent = 'E';
/** A program with a prompt, which takes any line and does nothing. */
const PROMPTER = { command: ['sh', '-c', 'while printf "> "; read -r line; do :; done'], ready: '^> ?$' };

export async function runAgent({ step, call, round }: Day): Promise<void> {
  const seen = (test: (view: any) => boolean) =>
    until(async () => (await call('agent.list')).some((view: any) => view.name === agent && test(view)));
  await step('agent.add', { agent, role: 'helper', engine: 'command', ...PROMPTER });
  await seen(({ state }) => state === 'idle');
  await step('agent.restart', { agent });
  await seen(({ state }) => state === 'idle');
  await step('team.halt');
  await step('team.resume');

  const task = `CAPPED-${round}`;
  await call('config.set', { changes: [{ path: ['caps'], value: { task: { turns: 1 } } }] });
  await call('task.assign', { to: agent, task, title: 'Take one turn' });
  await until(async () => (await call('task.show', { task })).flags.paused);
  await step('usage.continue', { agent });
  await call('task.update', { task, status: 'cancelled' });
  await call('config.set', { changes: [{ path: ['caps'] }] });

  await call('config.set', { changes: [{ path: ['agents', agent, 'ready'] }] });
  await call('message.send', { to: [agent], text: 'Type this when asked.' });
  await seen(({ mail }) => mail.wait === 'offered');
  await step('agent.deliver', { agent });
  await step('agent.set', { agent, engine: 'manual' });
  await step('agent.connect', { agent });
  await call('agent.remove', { agent });
}

/** Mail fails when its agent leaves the team. */
export async function retryMail({ step, call }: Day): Promise<void> {
  const join = () => call('agent.add', { agent, role: 'helper', engine: 'manual' });
  const failures = async () => (await call('attention.list')).filter(({ kind }: any) => kind === 'mail_failed');
  await join();
  const { id: message } = await call('message.send', { to: [agent], text: 'Are you there?' });
  const { seq: question } = await call('chat.send', { text: `@${agent} are you there?` });
  await step('agent.remove', { agent });
  await until(async () => (await failures()).some(({ data }: any) => data.message === message));
  await step('message.retry', { message, to: 'D' });
  await join();
  const posts = await call('chat.history', { after: question });
  await step('chat.retry', { post: posts.find(({ retriable }: any) => retriable).seq });
  await call('agent.remove', { agent });
  await until(async () => (await failures()).length);
  for (const { key } of await failures()) await step('attention.answer', { key, action: 'dismiss' });
}

export async function useShell({ step, round }: Day): Promise<void> {
  const { terminal } = await step('terminal.open_shell');
  await step('terminal.read', { terminal });
  await step('terminal.save_layout', { layout: JSON.stringify({ round }) });
  await step('terminal.close_shell', { terminal });
}
