import { testHub } from './hub';
import { TRIO } from './repo';

/** A hub whose manual agents the test speaks for. */
export async function chatRoom(options: Parameters<typeof testHub>[0] = {}) {
  const world = await testHub({ team: TRIO, ...options });
  return {
    world,
    say: (from: string, text: string) => world.call('chat.send', { from, text }),
    /** Reads an agent's mail, which starts its turn. */
    inbox: async (agent: string) => (await world.as(agent)('message.inbox', {})).map(({ text }) => text),
    /** The agents with mail that they have not read. */
    waiting: async () =>
      world.hub.config.agents.map(({ name }) => name).filter((name) => world.hub.bus.receipts.counts(name).stored > 0),
    lines: async () => (await world.call('chat.history', {})).map(({ from, text }) => `${from}: ${text}`),
  };
}
