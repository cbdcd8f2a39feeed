import type { Json, StateWritten } from '../../shared/api/status';
import type { RoleRules } from '../../shared/contract';
import type { ToolCall } from '../../shared/tool-call';
import type { Bus } from '../bus';
import type { Core } from '../core/core';
import type { Locks } from '../locks';
import { ContractInForce } from './contract/in-force';
import { promptFor } from './contract/prompt';
import { Reloader } from './contract/reload';
import { rulesFor } from './contract/roles';
import { serveContract } from './contract/serve-contract';
import { sharedPath } from './contract/tools';
import { StatusDocument } from './document';
import { parsePath } from './field-path';
import { Guard } from './guard';
import { serveState } from './serve-state';
import { keepSharedFiles, keptFiles } from './shared-files';
import { StatusFile } from './status-file';
import { editsOf, valueAt } from './tree';
import { Triggers } from './triggers/triggers';
import { StatusView } from './view';
import { keepViolations } from './violations';
import { StatusWriter } from './writer';

export interface Status {
  get(path: string): Json | undefined;
  /** A write, all or none, of a value for each path. `agent` may also be `human` or `hub`. */
  write(write: { agent: string; changes: Record<string, Json> }): StateWritten;
  /** A write: puts an agent's progress under `<role>.progress`. */
  recordProgress(agent: string, progress: { task: string; percent?: number; step?: string | null }): void;
  /** Why the contract denies a call. It records the violation itself, so call it outside a write. */
  checkTool(agent: string, call: ToolCall): string | undefined;
  /** Whether a path from the project's root is one of the files under .team that agents write. The contract says who. */
  isPublished(path: string): boolean;
  /** For an engine's own deny rules. */
  rulesOf(role: string): RoleRules;
  /** The role's part of the contract, for its prompt. */
  promptOf(role: string): string;
  /** What an agent's changed files lack, a phrase for each. Paths are absolute or from the project's root. */
  missingDeliverables(agent: string, paths: readonly string[]): string[];
  /** An outside edit of status.json counts as the person's only while this is false. */
  setAgentsWorking(working: () => boolean): void;
}

export function createStatus(core: Core, below: { bus: Bus; locks: Locks }): Status {
  const { config, store } = core;
  const document = new StatusDocument(core);
  const contract = new ContractInForce(core);
  const view = new StatusView(core, document, contract);
  const writer = new StatusWriter(core, document, contract);
  const guard = new Guard(core, below.locks, document, contract);
  const file = new StatusFile(core, document, contract, view, writer);
  new Triggers(core, below.bus, contract, guard, writer, () => file.agentsWorking());
  serveState(core, contract, view, writer);
  serveContract(core, contract, new Reloader(core, below.bus, document, contract, writer));
  keepSharedFiles(core, contract, guard);
  keepViolations(core);

  return {
    get: (path) => valueAt(view.whole(), parsePath(path)),
    write: ({ agent, changes }) => writer.write({ writer: agent, edits: editsOf(changes) }),
    recordProgress(agent, { task, percent, step }) {
      const { role, name } = config.agent(agent);
      const sharesRole = config.agents.some((other) => other.role === role && other.name !== name);
      const path = sharesRole ? [role, 'progress', name] : [role, 'progress'];
      const value = { task, percent: percent ?? null, step: step ?? null };
      // The card has the progress, and a status with no room for a copy must not refuse the report.
      store.unlessRefused(() => writer.write({ writer: name, edits: [{ path, value }], progress: true }));
    },
    checkTool: (agent, call) => guard.checkTool(agent, call),
    isPublished: (path) => keptFiles(contract.current).map(sharedPath).includes(path),
    rulesOf: (role) => rulesFor(contract.current, role),
    promptOf: (role) => promptFor(contract.current, rulesFor(contract.current, role)),
    missingDeliverables: (agent, paths) => guard.missingDeliverables(agent, paths),
    setAgentsWorking(working) {
      file.agentsWorking = working;
    },
  };
}
