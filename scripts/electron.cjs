// Finds Electron without loading its package, which would start a download.
const fs = require('node:fs');
const path = require('node:path');
const { root } = require('./launcher.cjs');

const folder = path.join(root, 'node_modules', 'electron');

function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** The Electron binary that is on this machine already, if any. */
function findElectron() {
  if (process.env.ELECTRON_EXEC_PATH) return process.env.ELECTRON_EXEC_PATH;
  const note = path.join(folder, 'path.txt');
  const binary = fs.existsSync(note) && path.join(folder, 'dist', fs.readFileSync(note, 'utf8').trim());
  return binary && fs.existsSync(binary) ? binary : undefined;
}

module.exports = { hasDisplay, findElectron };
