// Runs Playwright on the built product, with loopback as its only network. `npm run bench` and `npm run soak` use it.
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { root, say, condaPrefix, condaArgs, toolEnv, install, prepare, become } = require('./launcher.cjs');
const { installPrograms, loopbackOnly } = require('./test-machine.cjs');

/** VS Code is the terminals' baseline, as conda-forge's code-server. Gives the folder of its program. */
function fetchVsCode() {
  const prefix = condaPrefix('code-server');
  const bin = path.join(prefix, 'bin');
  const there = () => fs.existsSync(path.join(bin, 'code-server'));
  if (!there()) spawnSync('micromamba', condaArgs(prefix, 'code-server'), { stdio: ['ignore', 2, 2] });
  if (!there()) say('micromamba gave no code-server, so VS Code is timed only if one is on the PATH');
  return bin;
}

const node = prepare();
install(node, path.join(root, 'e2e', 'clis'));
installPrograms();
const peers = process.argv.includes('--config=bench') ? [fetchVsCode()] : [];
const [file, ...args] = [...loopbackOnly(), 'playwright', 'test', ...process.argv.slice(2)];
become(file, args, { cwd: root, env: toolEnv(node, path.join(root, 'node_modules', '.bin'), ...peers) });
