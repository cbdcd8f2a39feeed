import { existsSync, type FSWatcher, rmSync, watch } from 'node:fs';
import { join } from 'node:path';
import type { ContractView } from '../../../shared/api/contract';
import type { Core } from '../../core/core';
import { keptFiles } from '../shared-files';
import { checkedContract } from './check';
import { jsonSchemaOf } from './fields';
import type { ContractInForce } from './in-force';
import type { Reloader } from './reload';
import { rulesFor } from './roles';

const RELOAD_TRIGGER = 'reload_trigger';

function viewOfContract({ config }: Core, { current, version, state, text }: ContractInForce): ContractView {
  const named = [...current.roles, ...config.agents].map(({ role }) => rulesFor(current, role));
  const roles = [...new Map(named.map((rules) => [rules.role, rules])).values()].map((rules) => ({
    ...rules,
    agents: config.agents
      .filter(({ role }) => rulesFor(current, role).role === rules.role)
      .map(({ name, engine }) => ({ name, engine })),
  }));
  return { version, state, text, roles, triggers: current.triggers, files: keptFiles(current) };
}

/** The file may be made in `.team` or `.team/shared`. It is taken away as the reload begins. */
function watchReloadTrigger({ project, mirrors, life, log }: Core, reload: () => Promise<void>): void {
  const paths = [project.teamDir, project.sharedDir].map((folder) => join(folder, RELOAD_TRIGGER));
  const look = (): void => {
    const touched = paths.filter((path) => existsSync(path));
    if (touched.length === 0) return;
    for (const path of touched) rmSync(path, { force: true, recursive: true });
    log.background('reloading', reload());
  };
  let watcher: FSWatcher | undefined;
  mirrors.onChange((name) => {
    if (name === undefined) {
      watcher?.close();
      watcher = watch(project.teamDir, { persistent: false }, (_, changed) => changed === RELOAD_TRIGGER && look());
      watcher.on('error', (error) => log.error('watching .team', error));
    }
    if ((name ?? RELOAD_TRIGGER) === RELOAD_TRIGGER) look();
  });
  life.onStop(() => watcher?.close());
}

export function serveContract(core: Core, contract: ContractInForce, reloader: Reloader): void {
  const { commands, store, life, mirrors } = core;
  const keepSchema = (): void => {
    const { current, version } = contract;
    if (version === 0) return;
    const render = (): string => `${JSON.stringify(jsonSchemaOf(current, version), null, 2)}\n`;
    mirrors.keep(`status_v${version}.schema.json`, { on: [], render });
    mirrors.flush(`status_v${version}.schema.json`);
  };

  // The server listens before the start steps run, and no write may pass a contract whose conditions are not loaded.
  const { promise, resolve } = Promise.withResolvers<void>();
  contract.ready = promise;
  life.onStart(async () => {
    await checkedContract(contract.text);
    resolve();
    keepSchema();
    await reloader.unattended();
  });
  store.after('contract.applied', keepSchema);
  watchReloadTrigger(core, () => reloader.unattended());

  commands.read('contract.get', () => viewOfContract(core, contract));
  commands.write('contract.reload', {
    before: () => reloader.propose(),
    run: (_input, _call, proposal) => reloader.apply(proposal, true),
  });
  commands.write('contract.restore', () => {
    reloader.restore();
    return { path: reloader.path };
  });
}
