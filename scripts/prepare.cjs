// npm runs this before it packs the package or installs it from git, and after an install in a checkout.
const fs = require('node:fs');
const path = require('node:path');
const { prepare, step } = require('./launcher.cjs');

const { npm_config_global: isGlobal, npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: fromGit } = process.env;
const isWindows = process.platform === 'win32';

prepare();

// In a global install from git, npm prepares its temporary clone with a second global install. That one replaces the
// half-installed package with a link to the clone, which is about to be deleted. So a real copy takes the link's place.
if (isGlobal && fromGit) {
  const installed = path.join(prefix, isWindows ? '' : 'lib', 'node_modules', 'bullpen');
  if (fs.lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink()) {
    fs.unlinkSync(installed);
    step('npm', ['install', '--global', '--install-links', '--ignore-scripts', '.'], { shell: isWindows });
  }
}
