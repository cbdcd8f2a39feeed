import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { makeRepo } from '../../../test/repo';
import { loginEnv } from './login-env';

function homeWith(profile: string) {
  const { home, remove } = makeRepo({});
  onTestFinished(remove);
  writeFileSync(join(home, '.profile'), profile);
  return { HOME: home, SHELL: '/bin/sh', PATH: '/usr/bin:/bin' };
}

test('what a chatty start-up file exports is found, as nvm’s PATH is', async () => {
  const env = homeWith('echo Welcome back\nexport PATH="$HOME/.nvm/bin:$PATH" NOTE="two\n行"\n');
  const found = await loginEnv(env);
  expect(found.PATH?.split(':')[0]).toBe(`${env.HOME}/.nvm/bin`);
  expect(found.NOTE).toBe('two\n行');
});

test('a start-up file that hangs is given up on, and the usual folders are tried', async () => {
  const env = homeWith('sleep 600\n');
  expect((await loginEnv(env, 100)).PATH).toContain(`/usr/bin:/bin:${env.HOME}/.local/bin`);
});
