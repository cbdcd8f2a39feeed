// Runs Playwright on the built product, with loopback as its only network. `npm run bench` and `npm run soak` use it.
const path = require('node:path');
const { root, toolEnv, install, prepare, become } = require('./launcher.cjs');
const { installPrograms, loopbackOnly } = require('./test-machine.cjs');

const node = prepare();
install(node, path.join(root, 'e2e', 'clis'));
installPrograms();
const [file, ...args] = [...loopbackOnly(), 'playwright', 'test', ...process.argv.slice(2)];
become(file, args, { cwd: root, env: toolEnv(node, path.join(root, 'node_modules', '.bin')) });
