import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import type { Locator } from '@playwright/test';
import headless from '@xterm/headless';
import { spawn } from 'node-pty';
import { expect, test } from '../e2e/support/app';
import { crewOf } from '../e2e/support/crew';
import { numbered, PROMPT, shellTeam, tileOf } from '../e2e/support/terminals';
import { clientOf } from './support/client';
import { median, percentile, timed } from './support/measure';
import { report } from './support/row';
import { keyToScreen, testLine, writeTestOutput } from './support/screen';
import { openVsCode } from './support/vs-code';

const MB = 1024 * 1024;
/** Long enough for a terminal to finish what it does after its output ends. */
const SETTLE_MS = 1000;

/** The floor for any terminal that parses every byte: no window, and no second process. */
function intoBareXterm(file: string, last: string): Promise<void> {
  const terminal = new headless.Terminal({ cols: 100, rows: 30, scrollback: 5000 });
  const pty = spawn('sh', ['-c', 'cat "$0"; echo END; read -r _', file], { cols: 100, rows: 30 });
  let tail = '';
  return new Promise((resolve) => {
    pty.onData((data) => {
      tail = (tail + data.slice(-200)).slice(-200);
      terminal.write(data, tail.includes(last) && tail.includes('END') ? resolve : undefined);
    });
  }).then(() => pty.kill());
}

/** Times the same two things in any xterm that has the keyboard. */
async function floodAndInterrupt(rows: Locator, file: string, last: string) {
  const { keyboard } = rows.page();
  await expect(rows).toContainText(PROMPT);
  const [floods, interrupts]: number[][] = [[], []];
  for (let round = 0; round < 3; round++) {
    await keyboard.type(`clear; echo round-$((${round}))\n`);
    await expect(rows).toContainText(`round-${round}`);
    await keyboard.type(`cat ${file}`);
    await sleep(SETTLE_MS);
    floods.push(await keyToScreen(rows, 'Enter', last));
  }
  const interrupt = async () => {
    for (let round = 0; round < 11; round++) {
      await keyboard.type('yes\n');
      await expect(rows).not.toContainText(PROMPT);
      await sleep(SETTLE_MS / 2);
      interrupts.push(await keyToScreen(rows, 'Control+c', PROMPT));
      await sleep(SETTLE_MS / 2);
    }
    return median(interrupts);
  };
  return { flood: median(floods), interrupt };
}

test('a flood, and Ctrl-C', async ({ launch, newPage }) => {
  const { page, team, repo } = await launch({ ...shellTeam(['A']), page: 'browser' });
  const output = writeTestOutput(repo, 32 * MB);
  const last = `case ${output.last} `;
  const bare: number[] = [];
  for (let round = 0; round < 3; round++)
    bare.push(await timed(() => intoBareXterm(output.file, `case ${output.last}`)));

  const tile = tileOf(page, 'A');
  await tile.body.click();
  const { flood, interrupt } = await floodAndInterrupt(tile.rows, output.file, last);
  const { text } = await team.api('terminal.read', { terminal: 'A', scrollback: true });
  const kept = Array.from({ length: 5000 }, (_, index) =>
    stripVTControlCharacters(testLine(output.last - 4999 + index)),
  );
  expect(text.split('\n').slice(-5001, -1)).toEqual(kept);
  const ctrlC = await interrupt();

  const vsCode = await openVsCode(repo, await newPage());
  const theirs =
    vsCode &&
    (await floodAndInterrupt(vsCode.rows, output.file, last)
      .then(async ({ flood, interrupt }) => ({ flood, ctrlC: await interrupt() }))
      .finally(vsCode.stop));
  const against = (value: number | undefined, atMost: number) =>
    value === undefined ? {} : { baseline: { name: 'VS Code', value }, target: { atMost } };
  const work = '32 MB of coloured test output, until its last line shows';
  if (theirs) report({ work, unit: 'ms', value: flood, ...against(theirs.flood, 0.25) });
  report({
    work,
    unit: 'ms',
    value: flood,
    baseline: { name: 'a pty into a bare headless xterm', value: median(bare) },
  });
  report({
    work: 'Ctrl-C during `yes`, until the prompt shows',
    unit: 'ms',
    value: ctrlC,
    ...against(theirs?.ctrlC, 0.5),
  });
});

test('typing beside four floods', async ({ launch }) => {
  const [typist, ...flooders] = numbered(5);
  const shells = shellTeam(numbered(5));
  const withReader = `${shells.team}  reader: { role: reader, engine: manual }\n`;
  const { page, team, repo } = await launch({ ...shells, team: withReader, page: 'browser' });
  const { file } = writeTestOutput(repo, 4 * MB);
  const send = clientOf(team.address()!);
  const { rows, body } = tileOf(page, typist);
  await body.click();

  const measure = async () => {
    const [echoes, sends]: number[][] = [[], []];
    for (let round = 0; round < 4; round++) {
      await page.keyboard.press('Control+u');
      await expect(rows).not.toContainText(`${PROMPT} a`);
      let typed = `${PROMPT} `;
      for (const key of 'abcdefghijklmnopqrstuvwxy') {
        typed += key;
        echoes.push(await keyToScreen(rows, key, typed));
        for (let call = 0; call < 3; call++)
          sends.push(await timed(() => send('message.send', { to: ['reader'], text: key })));
      }
    }
    return { echo: percentile(echoes, 0.95), send: percentile(sends, 0.99) };
  };
  await expect(rows).toContainText(PROMPT);
  const quiet = await measure();
  for (const name of flooders) {
    await crewOf(team).press(name, `while :; do cat ${file}; done\r`);
    await expect(tileOf(page, name).rows).toContainText('test.ts');
  }
  const busy = await measure();
  const unit = 'ms';
  report({ work: 'Key to echo with no flood, p95', unit, value: quiet.echo });
  report({ work: 'Key to echo while 4 other tiles flood, p95', unit, value: busy.echo, target: { atMost: 50 } });
  report({ work: 'A durable send with no flood, p99', unit, value: quiet.send });
  report({ work: 'A durable send while 4 tiles flood, p99', unit, value: busy.send, target: { atMost: 20 } });
});

test('the memory of 16 agents', async ({ launch }) => {
  const names = numbered(16);
  const { page, team, repo } = await launch({
    ...shellTeam(names),
    page: 'browser',
    viewport: { width: 1280, height: 720 },
  });
  const { file, last } = writeTestOutput(repo, MB / 2);
  expect(last).toBeGreaterThan(5000);
  const crew = crewOf(team);
  for (const name of names) {
    await crew.reaches(name, 'idle');
    await crew.press(name, `cat ${file}\r`);
  }
  // Each terminal has been looked at once, as in a day's work.
  for (const name of names) {
    await tileOf(page, name).tab.click();
    await expect(tileOf(page, name).rows).toContainText(`case ${last}`);
  }
  await expect(page.locator('.xterm')).toHaveCount(4);
  await sleep(3 * SETTLE_MS);

  const residentMb = (...select: string[]) =>
    execFileSync('ps', ['-o', 'rss=', ...select], { encoding: 'utf8' })
      .trim()
      .split(/\s+/)
      .map((kb) => Number(kb) / 1024);
  const browser = await page.context().browser()!.newBrowserCDPSession();
  const renderers = (await browser.send('SystemInfo.getProcessInfo')).processInfo.filter(
    ({ type }) => type === 'renderer',
  );
  const heap = await (await page.context().newCDPSession(page)).send('Runtime.getHeapUsage');
  const hub = String(team.address()!.pid);
  const mirror = execFileSync('pgrep', ['-P', hub, '-f', 'mirror-host'], { encoding: 'utf8' }).trim();
  const row = (what: string, value: number, published?: number) =>
    report({
      work: `16 agents with 5,000 lines each, 4 visible: ${what}`,
      unit: 'MB',
      value,
      ...(published && { baseline: { name: 'Superset, as published', value: published }, target: { atMost: 0.5 } }),
    });
  const rendererMb = () => Math.max(...residentMb('-p', renderers.map(({ id }) => id).join()));
  row('the renderer, resident', rendererMb(), 838);
  row('its heap and buffers', (heap.usedSize + heap.backingStorageSize) / MB, 286);
  row('the hub and its mirrors, resident', residentMb('-p', hub)[0] + residentMb('-p', mirror)[0]);
  // Chromium collects what the twelve closed terminals left only once the page has been idle for a while.
  await sleep(60 * SETTLE_MS);
  row('the renderer, resident, a minute later', rendererMb(), 838);
});
