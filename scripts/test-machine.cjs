const { spawnSync } = require('node:child_process');
const { findBrowser } = require('./browser.cjs');
const { say, fail, step } = require('./launcher.cjs');

const isRoot = process.getuid?.() === 0;
const onPath = (name) => require('which').sync(name, { nothrow: true });

/** What the tests run beside npm's packages, by the name of its Debian package. */
const PROGRAMS = {
  chromium: { found: findBrowser, elsewhere: 'npx playwright install chromium' },
  git: { found: () => onPath('git'), elsewhere: 'brew install git' },
  tmux: { found: () => process.platform === 'win32' || onPath('tmux'), elsewhere: 'brew install tmux' },
  procps: { found: () => process.platform !== 'linux' || onPath('ps') },
  iproute2: { found: () => process.platform !== 'linux' || !isRoot || onPath('ip') },
};

/** Installs what is missing where this user may, and otherwise names the command that does. */
function installPrograms() {
  const missing = Object.keys(PROGRAMS).filter((name) => !PROGRAMS[name].found());
  if (missing.length === 0) return;
  const need = `The tests need ${missing.join(' and ')}. Run this, then try again:`;
  if (!onPath('apt-get'))
    fail([need, ...missing.map((name) => PROGRAMS[name].elsewhere ?? `(install ${name})`)].join('\n  '));
  if (!isRoot) fail(`${need}\n  sudo apt-get install ${missing.join(' ')}`);
  say(`installing ${missing.join(', ')}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  step('apt-get', ['update', '-qq'], { env });
  step('apt-get', ['install', '-qq', '--yes', '--no-install-recommends', ...missing], { env });
}

/** The words to put before a command to give it a network of loopback alone. None where that cannot be made. */
function loopbackOnly() {
  const asUser = isRoot ? [] : ['--map-current-user', '--keep-caps'];
  const args = ['--net', ...asUser, 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
  if (spawnSync('unshare', [...args, 'true']).status === 0) return ['unshare', ...args];
  say('no network namespace can be made here, so the tests run on the ordinary network');
  return [];
}

module.exports = { installPrograms, loopbackOnly };
