import { testHub } from './hub';

const TEAM = `version: 1
agents:
  frontend: { role: frontend, engine: manual }
  backend: { role: backend, engine: manual }
  test: { role: test, engine: manual }
  architect: { role: architect, engine: manual }
`;

/** A contract.md of these YAML blocks, each under a heading of its own. */
export const contractOf = (...blocks: string[]) =>
  blocks.map((yaml, index) => `## Part ${index + 1}\n\n\`\`\`yaml\n${yaml.trim()}\n\`\`\`\n`).join('\n');

/** A hub with four manual agents, named for their roles, under this contract. */
export async function contractHub(contract: string, options: Parameters<typeof testHub>[0] = {}) {
  const t = await testHub({ team: TEAM, ...options, files: { '.team/contract.md': contract, ...options.files } });
  return Object.assign(t, {
    get: async (path: string) => (await t.call('state.get', { path })).value,
    set: (agent: string | undefined, path: string, value: unknown, ifMatch?: string) =>
      t.as(agent)('state.set', { path, value, ifMatch }),
    mail: async (agent: string) => (await t.call('message.list', { agent })).map(({ text }) => text).reverse(),
    needs: (kind: string) => t.hub.attention.list(kind),
    violations: () => t.call('violation.list', {}),
    file: () => JSON.parse(t.repo.read('.team/shared/status.json')),
  });
}
