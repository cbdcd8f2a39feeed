// `npm run dist` builds this system's installer into dist/. The builder is fetched here, so `npm start` never waits for it.
const { prepare, step, toolEnv } = require('./launcher.cjs');

const builder = ['electron-builder@26.18.1', '--config', 'packaging/electron-builder.yml', ...process.argv.slice(2)];
step('npx', ['--yes', ...builder], { env: toolEnv(prepare()), shell: process.platform === 'win32' });
