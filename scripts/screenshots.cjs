// `npm run screenshots` plays the demo in Chromium and saves the docs' pictures. A folder may be given.
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { root, fail, prepare } = require('./launcher.cjs');

const node = prepare();
const { chromium, expect } = require('@playwright/test');
const { findBrowser } = require('./browser.cjs');

const folder = path.resolve(process.argv[2] ?? path.join(root, 'docs', 'images'));
const home = fs.mkdtempSync(path.join(os.tmpdir(), 'bullpen-home-'));
const env = { ...process.env, HOME: home, USERPROFILE: home };
const teamScript = path.join(root, 'bin', 'team.cjs');
const team = (cwd, ...args) => JSON.parse(execFileSync(node, [teamScript, ...args, '--json'], { cwd, env }));
const save = (page, name) => page.screenshot({ path: path.join(folder, `${name}.png`), animations: 'disabled' });

async function shootWelcome(page) {
  const app = spawn(node, [teamScript, 'app', '--headless', '--port=0', '--json'], { env });
  try {
    await page.goto(JSON.parse(await once(app.stdout, 'data')).link);
    await page.getByRole('button', { name: 'Try the demo' }).waitFor();
    await save(page, 'welcome');
  } finally {
    app.kill();
  }
}

async function shootView(page, view) {
  await page.getByRole('navigation').getByText(view, { exact: true }).click();
  await page.mouse.move(400, 20);
  // Charts draw themselves in, and say nothing when they have.
  await page.waitForTimeout(1000);
  await save(page, view.toLowerCase());
}

async function shootDemo(page) {
  const demo = team(home, 'demo', '--headless', '--detach', '--port=0', '--language=en');
  const reaches = (id, test) =>
    expect
      .poll(() => team(demo.root, 'task', 'list').some((task) => task.id === id && test(task)), {
        timeout: 180_000,
        intervals: [200],
      })
      .toBe(true);
  try {
    await page.goto(demo.link);
    await reaches('T3', ({ percent }) => percent >= 75);
    await save(page, 'team');
    await shootView(page, 'Board');
    await reaches('T6', ({ status }) => status === 'done');
    await shootView(page, 'Metrics');
  } finally {
    team(demo.root, 'down');
    fs.rmSync(path.dirname(demo.root), { recursive: true });
  }
}

async function main() {
  const browser = await chromium.launch({ executablePath: findBrowser() });
  const look = { viewport: { width: 1600, height: 900 }, colorScheme: 'dark', locale: 'en-US' };
  try {
    await shootWelcome(await browser.newPage(look));
    await shootDemo(await browser.newPage(look));
  } finally {
    await browser.close();
    fs.rmSync(home, { recursive: true });
  }
}

main().catch((error) => fail(error.message));
