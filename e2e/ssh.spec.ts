import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { until } from '../test/team';
import { expect, test } from './support/app';

const SSHD = '/usr/sbin/sshd';
// `npm test` does not install it, since Debian's package would open the machine to logins.
test.skip(!existsSync(SSHD), 'There is no sshd.');

async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, '127.0.0.1', () => resolve(null)));
  const { port } = server.address() as { port: number };
  await new Promise((resolve) => server.close(resolve));
  return port;
}

test('a headless hub is used through an SSH tunnel that ends on another port', async ({ launch, newPage }) => {
  const { repo, team } = await launch({ page: false });
  const [hostKey, key, known] = ['host', 'key', 'known'].map((name) => join(repo.scratch, name));
  for (const file of [hostKey, key]) await execa('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', file]);
  const [sshPort, nearPort] = [await freePort(), await freePort()];
  writeFileSync(known, `[127.0.0.1]:${sshPort} ${readFileSync(`${hostKey}.pub`)}`);
  // Started by root, sshd wants the folder that its service would have made.
  if (process.getuid?.() === 0) mkdirSync('/run/sshd', { recursive: true });
  const options = (...lines: string[]) => lines.flatMap((line) => ['-o', line]);
  const settings = options(
    `ListenAddress=127.0.0.1:${sshPort}`,
    `AuthorizedKeysFile=${key}.pub`,
    'AuthenticationMethods=publickey',
    'StrictModes=no',
    'PidFile=none',
  );
  const sshd = execa(SSHD, ['-D', '-e', '-f', '/dev/null', '-h', hostKey, ...settings], { reject: false });
  const link = new URL((await team.json('link')).link);
  const client = [
    ...['-N', '-F', '/dev/null', '-i', key, '-p', `${sshPort}`, '-L', `${nearPort}:127.0.0.1:${link.port}`],
    ...options(`UserKnownHostsFile=${known}`, 'BatchMode=yes', 'IdentitiesOnly=yes', 'ConnectionAttempts=30'),
  ];
  const ssh = execa('ssh', [...client, `${userInfo().username}@127.0.0.1`], { reject: false });
  try {
    link.port = `${nearPort}`;
    await until(() => fetch(`${link.origin}/status`).catch(() => undefined));
    const page = await newPage();
    await page.goto(link.href);
    await expect(page.getByRole('navigation')).toBeVisible();
    await team.json('task', 'create', '--title', 'Made on the server', '--owner', 'A');
    await page.locator('[data-task="T1"]').getByRole('button', { name: 'Dispatch', exact: true }).click();
    await expect.poll(() => team.json('inbox', '--agent', 'A')).toMatchObject([{ type: 'assign', task: 'T1' }]);
  } finally {
    ssh.kill();
    sshd.kill();
  }
});
