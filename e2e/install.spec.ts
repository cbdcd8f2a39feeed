import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { appRoot } from '../test/repo';
import { expect, test } from './support/app';

test('the packed package, installed globally, works outside the checkout', async ({ newRepo }) => {
  const { scratch, root, env } = newRepo();
  const prefix = join(scratch, 'prefix');
  await execa('npm', ['pack', '--pack-destination', scratch], { cwd: appRoot });
  const packed = join(scratch, readdirSync(scratch).find((name) => name.endsWith('.tgz'))!);
  await execa('npm', ['install', '--global', '--prefix', prefix, '--prefer-offline', packed], { cwd: scratch });
  const installed = execa({
    cwd: root,
    env: { ...env, PATH: [join(prefix, 'bin'), prefix, env.PATH].join(delimiter) },
    extendEnv: false,
  });
  await installed`bullpen init --engine manual`;
  await installed`team up --headless --detach --port 0`;
  expect(JSON.parse((await installed`team status --json`).stdout).agents).toHaveLength(5);
  expect(existsSync(join(prefix, 'lib/node_modules/bullpen/src'))).toBe(false);
});
