// Loaded into the hub. The first SIGUSR2 starts timing its event loop, and the second writes the result.
const { renameSync, writeFileSync } = require('node:fs');
const { monitorEventLoopDelay } = require('node:perf_hooks');

const TICK_MS = 1;

process.once('SIGUSR2', () => {
  const delays = monitorEventLoopDelay({ resolution: TICK_MS });
  delays.enable();
  process.once('SIGUSR2', () => {
    const stall = (nanoseconds) => Math.max(0, nanoseconds / 1e6 - TICK_MS);
    const file = process.env.STALLS_FILE;
    writeFileSync(`${file}.new`, JSON.stringify({ p99: stall(delays.percentile(99)), longest: stall(delays.max) }));
    renameSync(`${file}.new`, file);
  });
});
