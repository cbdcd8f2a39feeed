import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { execa } from 'execa';
import { appRoot } from '../test/repo';
import { expect, test } from './support/app';

test('the packed package, installed globally, runs the demo to its CSV outside the checkout', async ({ newRepo }) => {
  const { scratch, root, env, read } = newRepo();
  const prefix = join(scratch, 'prefix');
  await execa('npm', ['pack', '--pack-destination', scratch], { cwd: appRoot });
  const packed = join(scratch, readdirSync(scratch).find((name) => name.endsWith('.tgz'))!);
  await execa('npm', ['install', '--global', '--prefix', prefix, '--prefer-offline', packed], { cwd: scratch });
  const installed = execa({
    cwd: root,
    env: { ...env, TMPDIR: scratch, PATH: [join(prefix, 'bin'), prefix, env.PATH].join(delimiter) },
    extendEnv: false,
  });
  const demo = JSON.parse((await installed`bullpen demo --headless --port 0 --fast --wait --json`).stdout);
  const rows = parse(demo.csv, { bom: true, columns: true });
  expect(rows.at(-1)).toMatchObject({ coverage_percent: '96.15', coverage_source: 'measured' });
  expect(readdirSync(join(demo.root, '.team', 'shared')).join()).toMatch(/metrics_\d{8}\.csv/);

  await installed`team init --engine manual`;
  expect(JSON.parse(read('.team/team.schema.json')).required).toEqual(['version', 'agents']);
  const modules = (await execa`npm root --global --prefix ${prefix}`).stdout;
  expect(existsSync(join(modules, 'bullpen', 'node_modules', 'electron', 'install.js'))).toBe(true);
});
