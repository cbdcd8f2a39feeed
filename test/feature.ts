import { testHub } from './hub';

export const DESIGN =
  '## Interface contracts\nGET /orders.csv\n## Approach\nStream it.\n## Tests\nOne.\n## Risks\nNone.\n';

export const planned = (id: string, owner: string, files: string[], dependencies: string[] = []) => ({
  id,
  title: `Build ${id}`,
  owner,
  files,
  success_criteria: 'It works',
  dependencies,
});

/** A hub whose manual agents, MAIN, A and B, a test takes through the feature T1. */
export async function featureHub(options?: Parameters<typeof testHub>[0]) {
  const t = await testHub(options);
  const handIn = (text: string | object) =>
    t.as('MAIN')('task.done', { task: 'T1', text: typeof text === 'string' ? text : JSON.stringify(text) });
  const report = (agent: string, text: string) => t.as(agent)('message.report', { task: 'T1', text });
  return Object.assign(t, {
    handIn,
    report,
    show: () => t.call('workflow.show', { feature: 'T1' }),
    lastMail: async (agent: string) => (await t.call('message.list', { agent, limit: 1 }))[0],
    needs: () => t.hub.attention.list().filter(({ key }) => key === 'feature:T1'),
    async passDesign() {
      await handIn(DESIGN);
      for (const agent of ['A', 'B']) await report(agent, 'OK');
    },
  });
}
