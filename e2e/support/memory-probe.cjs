// Preloaded into the hub and its helper processes. On SIGUSR2 it collects all garbage and saves what is left.
const { renameSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');

process.on('SIGUSR2', () => {
  // Buffers are freed in the background, and the second collection waits for that.
  globalThis.gc();
  globalThis.gc();
  const path = join(process.env.HOME, `memory-${process.pid}`);
  writeFileSync(`${path}.partial`, JSON.stringify(process.memoryUsage()));
  renameSync(`${path}.partial`, path);
});
