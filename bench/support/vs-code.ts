import { spawn } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Page } from '@playwright/test';
import which from 'which';
import { killTree } from '../../src/main/terminals/kill-tree';
import type { Repo } from '../../test/repo';

const SETTINGS = {
  'terminal.integrated.gpuAcceleration': 'off',
  'terminal.integrated.scrollback': 5000,
  'terminal.integrated.localEchoEnabled': 'off',
  'terminal.integrated.shellIntegration.enabled': false,
  'workbench.startupEditor': 'none',
  'chat.disableAIFeatures': true,
};

/** Opens VS Code's terminal in a page, if `code-server` is on the PATH. Gives its rows, and what stops it. */
export async function openVsCode(repo: Repo, page: Page) {
  const program = which.sync('code-server', { nothrow: true });
  if (!program) return undefined;
  const data = join(repo.scratch, 'code-server');
  mkdirSync(join(data, 'User'), { recursive: true });
  writeFileSync(join(data, 'User', 'settings.json'), JSON.stringify(SETTINGS));
  const flags = ['--auth=none', '--bind-addr=127.0.0.1:0', '--disable-telemetry', '--disable-update-check'];
  const folders = [`--user-data-dir=${data}`, `--extensions-dir=${join(data, 'extensions')}`, repo.root];
  const server = spawn(program, [...flags, '--disable-workspace-trust', ...folders], {
    env: { ...repo.env, PATH: dirname(program) + delimiter + repo.env.PATH },
    stdio: ['ignore', 'pipe', 'ignore'],
    detached: true,
  });
  const stop = () => killTree(server.pid!);
  try {
    for await (const line of createInterface(server.stdout)) {
      const url = /listening on (http:\S+)/.exec(line)?.[1];
      if (!url) continue;
      await page.goto(url);
      break;
    }
    server.stdout.resume();
    await page.locator('.explorer-folders-view .monaco-list-row').first().waitFor();
    await page.keyboard.press('Control+Backquote');
    await page.locator('.xterm-screen').click();
    return { rows: page.locator('.xterm-rows'), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
