import { z } from 'zod';
import { oneLine, table } from '../text';
import { type ContractEvents, contractCommands } from './contract';
import { command, returns } from './define';

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

export interface StateValue {
  value: Json;
  /** Names the state that was read. A write that gives it is refused if its field has changed since. */
  etag: string;
}

export interface StateWritten {
  etag: string;
  /** The fields whose value changed. */
  changed: string[];
}

export interface FieldChange {
  revision: number;
  path: string;
  /** Absent where the field was removed. */
  value?: Json;
  /** Absent where the field was new. */
  before?: Json;
  /** An agent's name, `human` or `hub`. */
  writer: string;
  at: number;
}

/** One line of the status as a tree, in the file's order. */
export interface FieldRow {
  path: string;
  key: string;
  depth: number;
  /** Absent for a group of fields. */
  value?: Json;
  /** The roles that may write it. With none, only the person and triggers do. */
  owners: string[];
  /** What the contract lets it become next, where that is a short list. */
  choices?: Json[];
  writer?: string;
  at?: number;
}

export interface Violation {
  seq: number;
  at: number;
  agent: string;
  task?: string;
  kind: string;
  detail: string;
  allowed?: string;
}

const path = z.string().max(2000).describe('dotted, as in backend.api_status');
const ifMatch = z.string().max(64).optional().describe('the etag you read; refused if changed since');

const printWritten = ({ changed, etag }: StateWritten): string =>
  changed.length ? `Changed ${oneLine(changed.join(', '), 300)} (etag ${etag}).` : `Nothing changed (etag ${etag}).`;
const time = (at: number): string => new Date(at).toLocaleString('sv');

export const statusCommands = {
  ...contractCommands,
  'state.get': command({
    help: 'Read the shared status',
    kind: 'read',
    callers: 'anyone',
    input: { path: path.optional() },
    output: returns<StateValue>(),
    cli: {
      name: 'state get',
      args: ['path'],
      print: ({ value, etag }) => `${JSON.stringify(value, null, 2)}\netag ${etag}`,
    },
    mcp: { name: 'state_get', fields: ['path'] },
    refreshOn: ['status.changed', 'contract.'],
  }),
  'state.set': command({
    help: 'Write one of your status fields',
    kind: 'write',
    callers: 'anyone',
    input: { path, value: z.unknown(), ifMatch },
    output: returns<StateValue & StateWritten>(),
    cli: { name: 'state set', args: ['path', 'value'], print: printWritten },
    mcp: { name: 'state_set', fields: ['path', 'value', 'ifMatch'] },
  }),
  'state.update': command({
    help: 'Write several status fields, all or none',
    kind: 'write',
    callers: 'anyone',
    input: { values: z.record(z.string(), z.unknown()).describe('JSON: a value for each path'), ifMatch },
    output: returns<StateWritten>(),
    cli: { name: 'state update', args: ['values'], print: printWritten },
  }),
  'state.unset': command({
    help: 'Remove a status field',
    kind: 'write',
    callers: 'anyone',
    input: { path, ifMatch },
    output: returns<StateWritten>(),
    cli: { name: 'state unset', args: ['path'], print: printWritten },
  }),
  'state.merge': command({
    help: 'Merge an edited copy of status.json against the revision it started from',
    kind: 'write',
    callers: 'person',
    input: { text: z.string() },
    output: returns<StateWritten>(),
  }),
  'state.history': command({
    help: "List a status field's changes, newest first",
    kind: 'read',
    callers: 'anyone',
    input: { path: path.optional(), limit: z.number().int().min(1).max(1000).default(50).describe('how many') },
    output: returns<FieldChange[]>(),
    cli: {
      name: 'state history',
      args: ['path'],
      print: (changes) =>
        table([
          ['REVISION', 'TIME', 'BY', 'FIELD', 'BEFORE', 'AFTER'],
          ...changes.map((c) => [
            c.revision,
            time(c.at),
            c.writer,
            c.path,
            JSON.stringify(c.before),
            JSON.stringify(c.value),
          ]),
        ]),
    },
    refreshOn: ['status.changed'],
  }),
  'state.tree': command({
    help: 'List the status fields with their owners and last writers',
    kind: 'read',
    callers: 'person',
    input: {},
    output: returns<{ etag: string; rows: FieldRow[] }>(),
    refreshOn: ['status.changed', 'contract.', 'config.'],
  }),
  'violation.list': command({
    help: 'List what was refused for breaking a rule, newest first',
    kind: 'read',
    callers: 'person',
    input: { limit: z.number().int().min(1).max(5000).default(100).describe('how many') },
    output: returns<Violation[]>(),
    cli: {
      name: 'violations',
      print: (violations) =>
        violations.map((v) => `${time(v.at)} ${v.agent} ${v.kind}: ${v.detail} ${v.allowed ?? ''}`).join('\n') ||
        'No violations.',
    },
    refreshOn: ['violation.'],
  }),
};

export interface StatusEvents extends ContractEvents {
  /** `agent` is null for a write by the person or the hub. `progress` marks `team progress`, `seeded` first values. */
  'status.changed': { agent: string | null; fields: string[]; progress?: boolean; seeded?: boolean };
  /** One for each write that an agent tried, whatever came of it. */
  'status.attempted': { agent: string; conflict: boolean };
  /** A trigger asks the hub to run the project's checks. */
  'check.requested': { reason: string };
}
