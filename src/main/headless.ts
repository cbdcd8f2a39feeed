import { toWire } from '../shared/refusal';
import { runHeadless } from './server/run-headless';

// The process behind `team up --detach`: its one argument is the options, and it tells its parent how the start went.
runHeadless(JSON.parse(process.argv[2] ?? '')).then(
  (started) => process.send?.(started),
  (error: unknown) => process.send?.({ error: toWire(error) }),
);
