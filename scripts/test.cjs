// `npm test` runs every check, and `npm test -- lint unit` the ones that it names.
const { spawnSync } = require('node:child_process');
const path = require('node:path');
const { root, say, fail, toolEnv, install, prepare } = require('./launcher.cjs');
const { installPrograms, loopbackOnly } = require('./test-machine.cjs');

const CHECKS = {
  lint: [['biome', 'check', '--error-on-warnings']],
  types: [
    ['tsc', '-p', 'tsconfig.node.json'],
    ['tsc', '-p', 'tsconfig.web.json'],
  ],
  layers: [['depcruise', 'src', '--config', 'scripts/layers.cjs']],
  unused: [['knip']],
  unit: [['vitest', 'run']],
  install: [['playwright', 'test', '--project=install']],
  e2e: [['playwright', 'test', '--project=product']],
};
/** These run agent CLIs, which must reach nothing but the scripted model. */
const OFFLINE = ['unit', 'e2e'];

const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS);
const unknown = asked.find((name) => !Object.hasOwn(CHECKS, name));
if (unknown) fail(`There is no check named ${unknown}. Choose from: ${Object.keys(CHECKS).join(', ')}.`);

const node = prepare();
let confine = [];
if (asked.some((name) => OFFLINE.includes(name))) {
  install(node, path.join(root, 'e2e', 'clis'));
  installPrograms();
  confine = loopbackOnly();
}
const env = toolEnv(node, path.join(root, 'node_modules', '.bin'));

function passes([file, ...args]) {
  return spawnSync(file, args, { cwd: root, env, stdio: 'inherit', shell: process.platform === 'win32' }).status === 0;
}

const results = asked.map((name) => {
  say(`checking: ${name}`);
  const began = Date.now();
  const passed = CHECKS[name].every((command) => passes(OFFLINE.includes(name) ? [...confine, ...command] : command));
  return { name, passed, seconds: Math.round((Date.now() - began) / 1000) };
});
for (const { name, passed, seconds } of results) say(`${passed ? 'passed' : 'FAILED'}  ${name} (${seconds} s)`);
process.exitCode = results.every(({ passed }) => passed) ? 0 : 1;
