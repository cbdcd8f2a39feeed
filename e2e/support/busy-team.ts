import type { App } from './app';

/** A team that starts no process, with a check that measures 87.5%. */
export const BUSY_PROJECT = {
  team: `version: 1
agents:
  MAIN: { role: coordinator, engine: manual }
  A: { role: frontend, engine: manual }
  B: { role: backend, engine: manual }
  C: { role: database, engine: manual }
  D: { role: support, engine: manual }
routing:
  - { match: [page, component, 页面], to: frontend }
checks:
  test: { run: mkdir -p coverage && cp lcov.txt coverage/lcov.info, coverage: coverage/lcov.info }
`,
  files: {
    '.gitignore': 'coverage\n',
    'lcov.txt': `SF:src/orders.js\n${[1, 2, 3, 4, 5, 6, 7, 0].map((hits, line) => `DA:${line + 1},${hits}\n`).join('')}end_of_record\n`,
    'src/orders.js': 'export const orders = [];\n',
  },
};

/** Leaves something in every view: tasks in each state, locks with a line, mail, chat, status and a violation. */
export async function keepBusy({ team: { api, run }, repo }: App) {
  const start = async (to: string, task: string, title: string, files: string[]) => {
    await api('task.assign', { to, task, title, files, brief: 'Keep the **public API** as it is.' });
    await api('message.inbox', { agent: to });
    await api('task.progress', { from: to, task, percent: 20 * Number(task.slice(1)), step: 'writing tests' });
  };
  await start('B', 'T1', 'List orders by customer', ['src/orders.js']);
  repo.write('src/orders.js', 'export const orders = [];\nexport const byCustomer = (id) => orders[id];\n');
  await api('task.done', { from: 'B', task: 'T1', text: 'Added byCustomer.' });
  await start('A', 'T2', '订单页面增加按日期筛选', ['src/pages']);
  await start('C', 'T3', 'Index the orders table on customer and date', ['db/schema.sql']);
  await start('D', 'T4', 'Deploy a preview', []);
  await api('task.fail', { from: 'D', task: 'T4', reason: 'The registry refused the image.' });
  await api('task.create', { title: 'Document the export', owner: 'D', dependencies: ['T2', 'T3'], priority: 'high' });
  await api('lock.acquire', { from: 'A', task: 'T2', files: ['db/schema.sql'], queue: true });
  await api('state.set', { from: 'B', path: 'backend.api_status', value: 'ready' });
  await api('state.set', { from: 'A', path: 'backend.api_status', value: 'draft' }).catch((refusal) => refusal);
  await run(['run', '--task', 'Export orders as CSV']);
  await run(['chat', '@A is `src/pages` yours?']);
  await api('message.send', { from: 'C', to: ['human'], task: 'T3', text: 'May I drop the old index?' });
}
