import type { Page } from '@playwright/test';
import { startOf } from '../src/main/terminals/kill-tree';
import { teamScript } from '../test/team';
import { expect, test } from './support/app';
import { crewOf } from './support/crew';
import { numbered, PROMPT, shellTeam, tileOf } from './support/terminals';

const MOD = process.platform === 'darwin' ? 'Meta' : 'Control+Shift';

async function choose(page: Page, item: string) {
  await page.getByRole('button', { name: 'Terminal menu' }).first().click();
  await page.getByRole('menuitem', { name: item }).click();
}

test('a tile is a whole terminal: keys, an input method, mouse, colour, links, clipboard and search', async ({
  launch,
}) => {
  const { page, team, repo, electron } = await launch(shellTeam(['A', 'B']));
  const [a, b] = [tileOf(page, 'A'), tileOf(page, 'B')];
  const { keyboard } = page;
  const heard = (text: string) => expect.poll(() => repo.read('keys')).toBe(text);
  await expect(b.rows).toContainText(PROMPT);
  await b.run(`stty raw -echo; : > keys; printf '\\e[?1000;1006hlistening\\e[%sm' 0; cat > keys`);
  await expect(b.rows).toContainText(/listening\s*$/);

  await test.step('composed Chinese reaches the pty exactly', async () => {
    const ime = await page.context().newCDPSession(page);
    const down = (key: string, windowsVirtualKeyCode: number) =>
      ime.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, windowsVirtualKeyCode });
    let sent = '';
    for (const [spelling, word, key, code, mark] of [
      ['nihao', '你好', ',', 188, '，'],
      ['shijie', '世界', '.', 190, '。'],
    ] as const) {
      await down('Process', 229);
      await ime.send('Input.imeSetComposition', { text: spelling, selectionStart: 5, selectionEnd: 5 });
      await down('Enter', 229);
      await ime.send('Input.insertText', { text: word });
      sent += word;
      await heard(sent);
      // Some input methods report the ASCII key, and then insert the Chinese mark.
      await down(key, code);
      await ime.send('Input.insertText', { text: mark });
      await ime.send('Input.dispatchKeyEvent', { type: 'keyUp', key, windowsVirtualKeyCode: code });
      sent += mark;
    }
    await heard('你好，世界。');
  });

  await test.step('Shift+Enter, control keys and the mouse belong to the program', async () => {
    // A click on the margin gives it the keyboard too.
    await b.body.locator('..').click({ position: { x: 6, y: 40 } });
    for (const key of [',', 'Shift+Enter', 'Control+k', 'Control+b', 'Control+/', 'Escape', 'Shift+Tab'])
      await keyboard.press(key);
    await b.body.click({ position: { x: 2, y: 2 } });
    await heard('你好，世界。,\x1b\r\x0b\x02\x1f\x1b\x1b[Z\x1b[<0;1;1M\x1b[<0;1;1m');
  });

  await test.step('true colour, wide characters and links', async () => {
    const link = `${team.address()!.url}/status`;
    await a.run(`clear; printf '\\e[48;2;1;2;3m中\\e[0m😀\\e[6n'; read -srd R at; echo " at \${at:2}"; echo ${link}`);
    await expect(a.rows).toContainText('at 1;5');
    await expect(a.rows.getByText('中')).toHaveCSS('background-color', 'rgb(1, 2, 3)');
    const opened = await page.evaluateHandle(() => {
      const urls: unknown[] = [];
      window.open = (url) => void urls.push(url) ?? null;
      return urls;
    });
    const onLink = { position: { x: 30, y: 24 } };
    await a.body.hover(onLink);
    await expect(a.body.locator('.xterm-cursor-pointer')).toBeVisible();
    await a.body.click(onLink);
    await a.body.click({ position: { x: 90, y: 24 }, modifiers: ['ControlOrMeta'] });
    expect(await opened.jsonValue()).toEqual([link]);
  });

  await test.step('Chinese punctuation keeps to its two cells', async () => {
    await a.run(`clear; printf '\\e[31m：中，文。\\e[32m0123456789\\e[0m\\n'`);
    await expect(a.rows.locator('> div').first()).toHaveText('：中，文。0123456789');
    const [row, digits] = [await a.rows.boundingBox(), await a.rows.getByText('0123456789').boundingBox()];
    expect(Math.abs(digits!.x - row!.x - digits!.width)).toBeLessThan(2);
  });

  await test.step('copy and paste, by keys and by the menu', async () => {
    if (!electron) await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await a.run('clear; echo copied$((6*7))');
    await expect(a.rows).toContainText('copied42');
    await a.body.dblclick({ position: { x: 20, y: 8 } });
    await keyboard.press(`${MOD}+C`);
    await keyboard.press(`${MOD}+V`);
    await expect(a.rows).toContainText(`${PROMPT} copied42`);
    await a.body.click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Paste' }).click();
    await expect(a.rows).toContainText(`${PROMPT} copied42copied42`);
    await expect(a.body.locator('textarea')).toBeFocused();
    await keyboard.press('Control+u');
    await a.run(`printf '\\e]52;c;%s\\a' "$(printf '你\\e[201~好' | base64)"`);
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('你\x1b[201~好');
    await keyboard.press(`${MOD}+V`);
    await expect(a.rows).toContainText(`${PROMPT} 你[201~好`);
    await keyboard.press('Control+u');
  });

  await test.step('search finds a line in the scrollback', async () => {
    await a.run('seq -f line%04g 900');
    await expect(a.rows).toContainText('line0900');
    const field = page.getByRole('textbox', { name: 'Find in terminal' });
    await choose(page, 'Find in terminal');
    await expect(page.getByRole('menu')).toBeHidden();
    await expect(field).toBeFocused();
    await a.body.click();
    await keyboard.press(`${MOD}+F`);
    await keyboard.insertText('line0123');
    await expect(a.rows).toContainText('line0123');
    await expect(page.getByText('1 / 1')).toBeVisible();
    await keyboard.press('Escape');
    await expect(a.body.locator('textarea')).toBeFocused();
  });

  await test.step('`team attach` in a shell tile types into an agent, and detaches', async () => {
    await choose(page, 'New shell');
    const shell = tileOf(page, 'shell.1');
    await expect(shell.rows).toContainText(PROMPT);
    await shell.run(`'${process.execPath}' '${teamScript}' attach a`);
    await expect(shell.rows).toContainText('line0900');
    await shell.run('echo attached$((6*7))');
    await expect(shell.rows).toContainText('attached42');
    await crewOf(team).shows('A', 'attached42');
    await keyboard.press('Control+]');
    await expect(shell.rows).toContainText('Detached from A.');
    await shell.run('exit');
    await expect(shell.tab).toBeHidden();
  });

  await test.step('a tile that is scrolled up stays on its line when it is drawn anew', async () => {
    await expect(a.rows).toContainText('line0123');
    await team.api('agent.restart', { agent: 'A' });
    await crewOf(team).reaches('A', 'idle');
    await crewOf(team).press('A', 'echo anew$((6*7))\r');
    await a.body.click();
    await expect(async () => {
      for (const key of ['A', 'C']) await keyboard.press(`${MOD}+${key}`);
      expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('anew42');
    }).toPass({ intervals: [50], timeout: 30_000 });
    await expect(a.rows).toContainText('line0123');
  });
});

test('the pty is sized by its visible tile alone, and layout and scrollback outlast a reload and a crash', async ({
  launch,
}) => {
  const app = await launch(shellTeam(['A', 'B', 'C']));
  const { team, repo } = app;
  const tile = (id: string) => tileOf(app.page, id);
  const sizes = () => repo.read('sizes').trim().split('\n');
  const ptyOf = async (id: string) => (await team.api('terminal.list')).find((terminal) => terminal.id === id);
  /** Waits until B's program has been told the size of its tile, and gives it. */
  const settled = async (unlike?: string) => {
    await expect(async () => {
      const { rows, cols } = await ptyOf('B');
      const [box, grid] = [await tile('B').body.boundingBox(), await tile('B').rows.boundingBox()];
      expect(sizes().at(-1)).toBe(`${rows} ${cols}`);
      expect(sizes().at(-1)).not.toBe(unlike);
      for (const side of ['width', 'height']) expect(Math.abs(box![side] - grid![side] - 10)).toBeLessThanOrEqual(10);
    }).toPass({ intervals: [50], timeout: 30_000 });
    return sizes().at(-1);
  };
  const drag = async (from: { x: number; y: number }, to: { x: number; y: number }) => {
    await app.page.mouse.move(from.x, from.y);
    await app.page.mouse.down();
    await app.page.mouse.move(to.x, to.y, { steps: 5 });
    await app.page.mouse.up();
  };
  await expect(tile('B').rows).toContainText(PROMPT);
  const watchSize = `trap '' HUP; trap 'stty size >> sizes' WINCH; stty size > sizes; while :; do sleep 0.05; done`;
  await tile('B').run(`seq -f old%04g 300; exec bash -c "${watchSize}"`);
  const first = await settled();

  await test.step('another view, another tile maximised and a reload resize nothing', async () => {
    const before = sizes();
    for (const view of ['Chat', 'Team']) await app.page.getByRole('navigation').getByText(view).click();
    const { cols } = await ptyOf('A');
    await tile('A').tab.dblclick();
    await expect.poll(async () => (await ptyOf('A')).cols).toBeGreaterThan(cols);
    await tile('A').tab.dblclick();
    await expect.poll(async () => (await ptyOf('A')).cols).toBe(cols);
    await app.page.reload();
    await expect(tile('B').rows).toContainText('old0300');
    await settled();
    expect(sizes()).toEqual(before);
  });

  await test.step('the sash, the font size and a drop resize it', async () => {
    const { x, y } = (await app.page.locator('[data-tile="B"]').boundingBox())!;
    await drag({ x, y: y + 50 }, { x: x - 120, y: y + 50 });
    const wider = await settled(first);
    await tile('B').body.click();
    await app.page.keyboard.press('ControlOrMeta+=');
    const zoomed = await settled(wider);
    await app.page.keyboard.press('ControlOrMeta+0');
    expect(await settled(zoomed)).toBe(wider);
    const target = app.page.locator('[data-tile="A"]');
    const { width, height } = (await target.boundingBox())!;
    await tile('C').tab.dragTo(target, { targetPosition: { x: width / 2, y: height - 20 } });
    await settled(wider);
    expect((await tile('C').body.boundingBox())!.x).toBe((await tile('A').body.boundingBox())!.x);
  });

  await test.step('after kill -9 each agent runs once, in the same tile, under its old lines', async () => {
    const box = await tile('C').body.boundingBox();
    await expect.poll(async () => (await team.api('terminal.layout')).layout).toMatch(/\["A"\].*\["C"\].*\["B"\]/);
    const { pid } = await ptyOf('B');
    await app.kill();
    await app.start();
    await expect(tile('B').rows).toContainText(PROMPT);
    expect(await tile('C').body.boundingBox()).toEqual(box);
    expect(await startOf(pid), 'the earlier B, which ignores a hang-up').toBeUndefined();
    await tile('B').body.click();
    await app.page.keyboard.press(`${MOD}+F`);
    await app.page.getByRole('textbox', { name: 'Find in terminal' }).fill('old0007');
    await expect(tile('B').rows).toContainText('old0007');
  });
});

test('16 streaming terminals with 12 hidden level off, and a lost WebGL context costs one its renderer', async ({
  launch,
}) => {
  const names = numbered(16);
  const { page, team } = await launch({ ...shellTeam(names), page: 'browser', viewport: { width: 1280, height: 720 } });
  const crew = crewOf(team);
  const devtools = await page.context().newCDPSession(page);
  const heardOf = new Set<string>();
  await devtools.send('Network.enable');
  devtools.on('Network.webSocketFrameReceived', ({ response }) =>
    heardOf.add(JSON.parse(response.payloadData).frame?.id),
  );
  const heapAfter = async (round: number) => {
    for (const name of names) await crew.press(name, `seq -f 'round ${round} line %g' 8000\r`);
    for (const name of names) await crew.shows(name, `round ${round} line 8000`);
    for (const rows of await page.locator('.xterm-rows').all())
      await expect(rows).toContainText(`round ${round} line 8000`);
    await devtools.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage');
    return (usedSize + backingStorageSize) / 2 ** 20;
  };
  for (const name of names) await crew.reaches(name, 'idle');
  await expect(page.locator('.xterm')).toHaveCount(4);
  // Four full scrollbacks take about 16 MB, and the twelve hidden ones would take 48 MB more.
  const before = await heapAfter(1);
  await heapAfter(2);
  expect((await heapAfter(3)) - before).toBeLessThan(20);
  expect([...heardOf].filter(Boolean).sort()).toEqual(['a1', 'a13', 'a5', 'a9']);
  await tileOf(page, 'a2').tab.click();
  await expect(tileOf(page, 'a2').rows).toContainText('round 3 line 8000');

  await page.getByRole('navigation').getByText('Settings').click();
  await page.getByText('Appearance').click();
  await page.getByLabel('Terminal drawing').selectOption('webgl');
  await page.getByRole('navigation').getByRole('button', { name: 'Team', exact: true }).click();
  const canvases = page.locator('.xterm-screen > canvas:not([class])');
  await expect(canvases).toHaveCount(4);
  await canvases
    .first()
    .evaluate((canvas: HTMLCanvasElement) =>
      canvas.getContext('webgl2')!.getExtension('WEBGL_lose_context')!.loseContext(),
    );
  await expect(page.locator('.xterm-rows')).toContainText('round 3 line 8000');
  const lost = await canvases.evaluateAll((all: HTMLCanvasElement[]) =>
    all.map((one) => one.getContext('webgl2')!.isContextLost()),
  );
  expect(lost).toEqual([false, false, false]);
});
