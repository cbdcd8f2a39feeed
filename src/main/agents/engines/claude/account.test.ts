import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testHub } from '../../../../../test/hub';
import { resetIn } from './account';

test.each([
  ["You've hit your limit · resets 1:30am (Asia/Dhaka)", '2030-05-06T19:30:00.000Z'],
  ['Weekly limit reached · resets May 9 at 12pm (Europe/Madrid)', '2030-05-07T10:00:00.000Z'],
  ['resets 12pm (UTC)', '2030-05-06T12:00:00.000Z'],
  ['resets 3pm (Nowhere/Known)', undefined],
  ['API Error: 429', undefined],
])('reads the reset in "%s"', (text, time) => {
  const reset = resetIn(text, new Date('2030-05-06T12:05Z'));
  expect(reset && new Date(reset).toISOString()).toBe(time);
});

test('each agent shows how it is billed, or that this is unknown', async () => {
  const { repo, call } = await testHub({
    team: `version: 1
agents:
  A: { role: a, engine: claude }
  B: { role: b, engine: claude, env: { ANTHROPIC_API_KEY: dummy } }
  C: { role: c, engine: codex }
`,
  });
  const billing = async () => (await call('usage.accounts', {})).map((account) => account.billing);
  expect(await billing()).toEqual([null, 'api_key', null]);
  mkdirSync(join(repo.home, '.codex'));
  writeFileSync(join(repo.home, '.codex', 'auth.json'), '{"tokens":{}}');
  writeFileSync(join(repo.home, '.claude.json'), '\ufeff{"oauthAccount":{}}\r\n');
  expect(await billing()).toEqual(['subscription', 'api_key', 'subscription']);
});
