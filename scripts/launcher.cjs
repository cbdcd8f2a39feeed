// Shared by `npm start`, `npm test` and `team`. It runs before anything is installed, so it uses only Node itself.
const { spawn, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { pathToFileURL } = require('node:url');

const root = path.resolve(__dirname, '..');
const inRoot = (...parts) => path.join(root, ...parts);
const readJson = (file) => (fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : undefined);

function say(text) {
  process.stderr.write(`bullpen: ${text}\n`);
}

function fail(text) {
  say(text);
  process.exit(1);
}

/** Runs a set-up step. Its output goes to stderr, since stdout may be a `--json` answer. */
function step(file, args, options) {
  const { status, error } = spawnSync(file, args, { cwd: root, stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) fail(`\`${[path.basename(file), ...args].join(' ')}\` failed${error ? `: ${error.message}` : '.'}`);
}

function condaPrefix(name) {
  return path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'), 'bullpen', name);
}

function condaArgs(prefix, spec) {
  return ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', spec];
}

/** A Node that can run the hub: this one, or else conda-forge's, fetched once into the user's cache. */
function findNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major > 22 || (major === 22 && minor >= 12)) return process.execPath;
  const note = inRoot('out', 'node.json');
  const noted = readJson(note);
  if (noted && fs.existsSync(noted)) return noted;

  const prefix = condaPrefix('node-24');
  const node = process.platform === 'win32' ? path.join(prefix, 'node.exe') : path.join(prefix, 'bin', 'node');
  if (!fs.existsSync(node)) {
    if (spawnSync('micromamba', ['--version']).error) {
      fail(
        `Node 22.12 or later is needed, and this is ${process.versions.node}. Install it from nodejs.org, then try again.`,
      );
    }
    say(`Node ${process.versions.node} is too old; fetching Node 24 into ${prefix}`);
    step('micromamba', condaArgs(prefix, 'nodejs=24'));
  }
  try {
    fs.mkdirSync(path.dirname(note), { recursive: true });
    fs.writeFileSync(note, JSON.stringify(node));
  } catch {
    // A global install may be read-only, and the user's cache has the answer too.
  }
  return node;
}

/** The environment for tools that look `node` up on PATH. Bullpen itself, and so its agents, never get it. */
function toolEnv(node, ...more) {
  return { ...process.env, PATH: [path.dirname(node), ...more, process.env.PATH].join(path.delimiter) };
}

/** Installs a folder's packages unless each direct one is there in the version that its lock file names. */
function install(node, folder = root) {
  const { packages } = readJson(path.join(folder, 'package-lock.json'));
  const stale = Object.keys({ ...packages[''].dependencies, ...packages[''].devDependencies }).some((name) => {
    const at = `node_modules/${name}`;
    return readJson(path.join(folder, at, 'package.json'))?.version !== packages[at].version;
  });
  if (!stale) return;
  say(`installing packages in ${folder}`);
  const args = ['ci', '--include=dev', '--global=false', '--no-audit', '--no-fund', '--loglevel=error'];
  step('npm', args, { cwd: folder, env: toolEnv(node), shell: process.platform === 'win32' });
}

function build(node) {
  const changedAt = (file) => fs.statSync(inRoot(file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const sources = fs.readdirSync(inRoot('src'), { recursive: true }).filter((file) => /(?<!\.test)\.\w+$/.test(file));
  const inputs = [...sources.map((file) => `src/${file}`), 'package-lock.json', 'electron.vite.config.ts'];
  const builtAt = Math.min(
    ...['out/main/cli.js', 'out/cli/team.cjs', 'out/preload/index.cjs', 'out/renderer/index.html'].map(changedAt),
  );
  if (inputs.every((file) => changedAt(file) <= builtAt)) return;
  say('building');
  step(node, [inRoot('node_modules/electron-vite/bin/electron-vite.js'), 'build', '--logLevel', 'error']);
}

/** Installs and builds what a checkout lacks, and returns the Node to run Bullpen with. */
function prepare() {
  const node = findNode();
  if (fs.existsSync(inRoot('src'))) {
    install(node);
    build(node);
  }
  return node;
}

/** Becomes another program: it gets this one's terminal and signals, and its exit status is ours. */
function become(file, args, options) {
  const child = spawn(file, args, { stdio: 'inherit', ...options });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal));
  child.on('error', (error) => fail(error.message));
  child.on('exit', (code) => process.exit(code ?? 1));
}

/** Runs one of the built entries, whose arguments are those of this process. */
function run(entry, args) {
  const node = prepare();
  if (node === process.execPath) import(pathToFileURL(inRoot(entry)).href);
  else become(node, [inRoot(entry), ...args]);
}

module.exports = { root, say, fail, step, condaPrefix, condaArgs, toolEnv, install, prepare, become, run };
