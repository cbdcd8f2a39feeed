import { z } from 'zod';
import { type RoleRules, sharedFileName, type Trigger } from '../contract';
import { table } from '../text';
import { command, field, returns } from './define';

export type ContractState = 'active' | 'reload_pending' | 'awaiting_approval';

export interface ContractView {
  /** 0 until the project has a contract. */
  version: number;
  state: ContractState;
  text: string;
  /** The team's roles and the contract's, each with the agents that hold it. */
  roles: (RoleRules & { agents: { name: string; engine: string }[] })[];
  triggers: Trigger[];
  /** The files in .team/shared whose versions are kept. */
  files: string[];
}

export interface Reloaded {
  version: number;
  /** Which of team.yaml and contract.md had changed. */
  changed: string[];
}

export interface SharedVersion {
  version: number;
  at: number;
  /** Null where the file was deleted. */
  bytes: number | null;
  /** Why this version is not fit for use. */
  problem: string | null;
}

const name = sharedFileName.describe('a file in .team/shared, such as api_specs.json');
const version = z.number().int().min(1).optional();

export const contractCommands = {
  'contract.reload': command({
    help: 'Apply team.yaml and contract.md as they are on disk',
    kind: 'write',
    callers: 'person',
    input: {},
    output: returns<Reloaded>(),
    cli: {
      name: 'reload',
      print: ({ version, changed }) =>
        changed.length === 0
          ? 'Nothing had changed.'
          : `Applied ${changed.join(' and ')}.${version ? ` The contract is at version ${version}.` : ''}`,
    },
  }),
  'contract.get': command({
    help: 'Show the contract in force',
    kind: 'read',
    callers: 'anyone',
    input: {},
    output: returns<ContractView>(),
    cli: {
      name: 'contract show',
      print: ({ text }) => text.trimEnd() || 'There is no contract, so each role may write <role>.* in the status.',
    },
    refreshOn: ['contract.', 'config.'],
  }),
  'contract.restore': command({
    help: 'Write contract.md again from the contract in force',
    kind: 'write',
    callers: 'person',
    input: {},
    output: returns<{ path: string }>(),
    cli: { name: 'contract restore', print: ({ path }) => `Restored ${path}` },
  }),
  'shared.get': command({
    help: 'Print a file that an agent published',
    kind: 'read',
    callers: 'anyone',
    input: { name, version: version.describe('an earlier version') },
    output: returns<{ text: string | null }>(),
    cli: { name: 'shared show', args: ['name'], print: ({ text }) => text?.trimEnd() ?? 'There is no such file now.' },
    refreshOn: ['shared.'],
  }),
  'shared.versions': command({
    help: "List a published file's versions, newest first",
    kind: 'read',
    callers: 'anyone',
    input: { name },
    output: returns<SharedVersion[]>(),
    cli: {
      name: 'shared versions',
      args: ['name'],
      print: (versions) =>
        table([
          ['VERSION', 'TIME', 'BYTES', 'PROBLEM'],
          ...versions.map((v) => [v.version, new Date(v.at).toLocaleString('sv'), v.bytes ?? 'deleted', v.problem]),
        ]),
    },
    refreshOn: ['shared.'],
  }),
  'shared.put': command({
    help: 'Publish a file in .team/shared',
    kind: 'write',
    callers: 'anyone',
    input: { name, text: field.text.describe('its whole content') },
    output: returns<{ name: string }>(),
    cli: { name: 'shared put', args: ['name'], print: ({ name }) => `Published ${name}.` },
  }),
  'shared.restore': command({
    help: 'Put back a version of a published file',
    kind: 'write',
    callers: 'anyone',
    input: { name, version: version.describe('by default the last sound one') },
    output: returns<{ name: string; version: number }>(),
    cli: {
      name: 'shared restore',
      args: ['name'],
      print: ({ name, version }) => `Restored version ${version} of ${name}.`,
    },
  }),
};

export interface ContractEvents {
  'contract.applied': { version: number };
  'contract.state_changed': { state: ContractState };
  /** A reload that nobody was waiting on, through reload_trigger or a start, failed. The old contract stays. */
  'contract.refused': { reason: string };
  'shared.changed': { name: string; version: number; deleted: boolean };
  'trigger.fired': { trigger: string };
  /** `cycle` names the triggers in order, and ends with the first again. */
  'trigger.stopped': { trigger: string; cycle: string[] };
}
