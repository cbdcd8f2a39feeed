import { join } from 'node:path';
import { messageOf } from '../../shared/refusal';
import { Config } from '../config/config';
import { serveConfig } from '../config/serve-config';
import { keepBackups } from '../store/backups';
import { damaged } from '../store/damage';
import { openDatabase } from '../store/database';
import { isDamage } from '../store/disk-faults';
import { keepJournal } from '../store/journal';
import { Mirrors } from '../store/mirrors';
import { claimProject } from '../store/sole-hub';
import { Store } from '../store/store';
import { type Attention, createAttention } from './attention';
import { type Clock, systemClock } from './clock';
import { Commands } from './commands';
import { createEnvironment, type Environment } from './environment';
import { createIdentity, type Identity } from './identity';
import { Life } from './life';
import { createLog, type Log } from './log';
import type { Project } from './project';

export interface CoreOptions {
  project: Project;
  /** The installed package, which holds `bin/`, `out/` and `resources/`. */
  appRoot: string;
  /** The person's environment, which agents inherit. */
  env: NodeJS.ProcessEnv;
  /** Trust the commands in team.yaml as they stand. */
  trust?: boolean;
  newSession?: boolean;
  clock?: Clock;
}

/** What every feature stands on. */
export interface Core {
  project: Project;
  appRoot: string;
  log: Log;
  life: Life;
  clock: Clock;
  store: Store;
  config: Config;
  identity: Identity;
  commands: Commands;
  attention: Attention;
  mirrors: Mirrors;
  environment: Environment;
}

export async function openCore(options: CoreOptions): Promise<Core> {
  const { project, appRoot } = options;
  let disk: Store['disk'] | undefined;
  // Work in the background may be the first to meet damage, and all that it does with an error is log it.
  const log = createLog(join(project.dataDir, 'hub.log'), (error) => isDamage(error) && disk?.note(error));
  const life = new Life(log);
  try {
    life.onStop(claimProject(project));
    const clock = options.clock ?? systemClock(life.stopping);
    const db = openDatabase(project.dataDir);
    const store = new Store(db, clock, log);
    disk = store.disk;
    life.onStop(() => store.close());
    const config = new Config(project, store, options.trust ?? false);
    const identity = createIdentity(store, config, options.newSession ?? false);
    const commands = new Commands(store, config, log);
    const attention = createAttention(store, commands, clock);
    const mirrors = new Mirrors(project, store, life, attention, log);
    const environment = createEnvironment(project, life, appRoot, options.env);
    keepBackups(db, { project, clock, life, store, attention, log });
    keepJournal(join(project.dataDir, 'journal'), store, life, log);
    serveConfig(config, store, commands, attention);
    return { project, appRoot, log, life, clock, store, config, identity, commands, attention, mirrors, environment };
  } catch (error) {
    await life.stop();
    throw isDamage(error) ? damaged(project.dataDir, messageOf(error)) : error;
  }
}
