import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testHub } from '../../../../../test/hub';
import { prepareHome } from './home';

const SETTINGS = `\ufeff{\r\n  // 我的设置\r\n  "ui": { "theme": "Dracula" },\r\n  "hooks": { "BeforeTool": [{ "hooks": [] }] }\r\n}\r\n`;

test("an agent's home keeps the person's settings, sign-in and memory, and leaves theirs untouched", async () => {
  const { hub, repo } = await testHub();
  repo.write('../home/.gemini/settings.json', SETTINGS);
  repo.write('../home/.gemini/oauth_creds.json', 'signed in');
  repo.write('../home/.gemini/GEMINI.md', 'Be brief.');
  const launch = await hub.agents.launchOf('A', { token: 'the-token', program: 'sh' });
  const { GEMINI_CLI_HOME: home } = await prepareHome(launch);
  const read = (name: string) => readFileSync(join(home!, '.gemini', name), 'utf8');

  expect(JSON.parse(read('settings.json'))).toMatchObject({
    ui: { theme: 'Dracula' },
    hooks: { BeforeTool: [{ hooks: [] }, { hooks: [{ command: launch.hook.closedCommand }] }] },
  });
  expect(read('settings.json')).not.toContain('the-token');
  expect(read('oauth_creds.json')).toBe('signed in');
  expect(read('GEMINI.md')).toMatch(/^Be brief\.\n\nYou are A/);
  expect(repo.read('../home/.gemini/settings.json')).toBe(SETTINGS);

  repo.write('../home/.gemini/settings.json', '{ "ui": ');
  await expect(prepareHome(launch)).rejects.toThrow(/settings\.json cannot be read/);
});
