const path = require('node:path');
const { run } = require('./launcher.cjs');

// npm puts this checkout's tools at the front of PATH, where agents would find them in place of their project's own.
const entries = (process.env.PATH ?? '').split(path.delimiter);
const lastOfNpm = entries.findIndex((entry) => path.basename(entry) === 'node-gyp-bin');
process.env.PATH = entries.slice(lastOfNpm + 1).join(path.delimiter);

process.argv.splice(2, 0, 'app');
run('out/main/cli.js', process.argv.slice(2));
