import { once } from 'node:events';
import { WebSocket } from 'ws';
import type { AgentView } from '../../src/shared/api/agents';
import type { AttentionItem } from '../../src/shared/api/attention';
import type { Team } from '../../test/team';
import { test as base, expect } from './app';
import { type Model, startModel } from './model';

/** What the person can see of a running team, and waits on it. */
export function crewOf({ api, address }: Team) {
  const agent = async (name: string): Promise<AgentView> =>
    (await api('agent.list')).find((one: AgentView) => one.name === name);
  const needs = async (kind: string): Promise<AttentionItem[]> =>
    (await api('attention.list')).filter((item: AttentionItem) => item.kind === kind);
  const screen = async (terminal: string): Promise<string> => (await api('terminal.read', { terminal })).text;
  return {
    agent,
    needs,
    screen,
    reaches: (name: string, state: string) => expect.poll(async () => (await agent(name)).state).toBe(state),
    shows: (name: string, text: string) => expect.poll(() => screen(name)).toContain(text),
    say: async (to: string, text: string, wait?: 'delivered' | 'processed'): Promise<string> =>
      (await api('message.send', { to: [to], text, wait })).id,
    /** Presses keys in an agent's terminal, as the person does in its tile. */
    async press(id: string, data: string) {
      const { url, token } = address()!;
      const socket = new WebSocket(`${url.replace('http', 'ws')}/ws`, ['bullpen', token]);
      await once(socket, 'open');
      socket.send(JSON.stringify({ kind: 'terminal', frame: { type: 'input', id, data } }));
      socket.close();
      await once(socket, 'close');
    },
    async nextNeed(kind: string) {
      await expect.poll(() => api('attention.list')).toContainEqual(expect.objectContaining({ kind }));
      return (await needs(kind))[0]!;
    },
    /** The receipt of a message with one recipient. */
    receipt: async (id: string) =>
      (await api('message.list', { limit: 1000 })).find((message: { id: string }) => message.id === id).receipts[0],
  };
}

/** Adds a scripted model, which fails the test if a script throws. */
export const test = base.extend<{ model: Model }>({
  async model({ playwright: _ }, use) {
    const model = await startModel();
    await use(model);
    await model.close();
  },
});
