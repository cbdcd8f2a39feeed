import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, openSync, readFileSync, rmSync } from 'node:fs';
import { type LaunchRequest, type Outcome, toArgs } from '../main/desktop/request';
import { userFile } from '../main/lobby/user-files';
import { Refusal } from '../shared/refusal';
import { oneLine } from '../shared/text';
import { downloadElectron, findElectron, hasDisplay } from './electron';
import { until } from './until';

const START_TIMEOUT_MS = 120_000;

function useBrowser(why: string): false {
  process.stderr.write(`bullpen: ${why}, so the same UI is served to your browser instead.\n`);
  return false;
}

function causeOf(output: string): string {
  if (/SUID sandbox|No usable sandbox/.test(output)) return 'its sandbox is blocked here; docs/install.md has the fix';
  return oneLine(output.trim().split('\n').at(-1) ?? '', 200) || 'it gave no reason';
}

/**
 * Opens the desktop app, or hands the request to the one that runs. Where there can be no window, it says why in one
 * line and gives false. Unless detached, this process lasts as long as an app that it started.
 */
export async function openDesktop(appRoot: string, request: LaunchRequest, detached = false): Promise<boolean> {
  if (!hasDisplay()) return useBrowser('there is no display');
  const binary = findElectron(appRoot) ?? downloadElectron(appRoot);
  if (!binary) return useBrowser("Electron's binary could not be fetched");

  const report = userFile(`start-${randomUUID()}.json`);
  const outputFile = userFile('electron.log');
  const output = openSync(outputFile, 'w');
  // Chromium will not start its sandbox as root.
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const child = spawn(binary, [appRoot, ...asRoot, ...toArgs({ ...request, report, keepEnv: true })], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
    detached,
    stdio: ['ignore', output, output],
  });
  closeSync(output);
  let failure: string | undefined;
  child.on('error', (error) => {
    failure = error.message;
  });
  child.on('exit', (code) => {
    // A start that hands over to a running app ends well, and that app writes the report.
    if (code !== 0) failure = causeOf(readFileSync(outputFile, 'utf8'));
  });

  await until(() => existsSync(report) || failure !== undefined, START_TIMEOUT_MS);
  if (!existsSync(report)) {
    child.kill('SIGKILL');
    return useBrowser(`Electron did not start (${failure ?? 'it timed out'})`);
  }
  const { error }: Outcome = JSON.parse(readFileSync(report, 'utf8'));
  rmSync(report);
  if (detached || error) child.unref();
  else
    for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal) || process.exit());
  if (error) throw new Refusal(error.code, error.message, { details: error });
  return true;
}
