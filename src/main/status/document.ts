import { randomBytes } from 'node:crypto';
import type { FieldChange, Json, JsonObject } from '../../shared/api/status';
import { HUB } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import type { Core } from '../core/core';
import { type FieldPath, formatPath, lineage, parsePath } from './field-path';
import { type Difference, put } from './tree';

export const MAX_STATUS_BYTES: number = 256 * 1024;
const KEY = 'status';

export interface Snapshot {
  workflowId: string;
  /** Counts the writes that changed something. */
  revision: number;
  writer: string;
  at: number;
  fields: JsonObject;
}

type ChangeRow = Omit<FieldChange, 'value' | 'before'> & { value: string | null; before: string | null };

const COLUMNS = 'revision, c.path, value, before, writer, at';
const decode = (text: string | null): Json | undefined => (text === null ? undefined : JSON.parse(text));
const toChange = (row: ChangeRow): FieldChange => ({ ...row, value: decode(row.value), before: decode(row.before) });

export const etagOf = (revision: number): string => `r${revision}`;

const newestFirst = (changes: FieldChange[]): FieldChange[] => changes.sort((a, b) => b.revision - a.revision);

/** The status and its history as they are stored. It knows no rules. */
export class StatusDocument {
  constructor(private readonly core: Core) {
    const { store, clock } = core;
    store.atOpening(() => {
      if (store.meta.get(KEY)) return;
      const workflowId = `wf-${randomBytes(4).toString('hex')}`;
      store.meta.set(KEY, { workflowId, revision: 0, writer: HUB, at: clock.now(), fields: {} } satisfies Snapshot);
    });
  }

  /** A copy, which the caller may change. */
  read(): Snapshot {
    return this.core.store.meta.get<Snapshot>(KEY) as Snapshot;
  }

  /** A write: stores the revision after `base`. */
  save(base: Snapshot, fields: JsonObject, changes: readonly Difference[], writer: string): void {
    const { store, clock } = this.core;
    const bytes = Buffer.byteLength(JSON.stringify(fields));
    if (bytes > MAX_STATUS_BYTES) {
      throw new Refusal(
        'too_large',
        `The status would have ${bytes} bytes; the limit is ${MAX_STATUS_BYTES}. Put long text in a file and name the file here.`,
      );
    }
    const [revision, at] = [base.revision + 1, clock.now()];
    store.meta.set(KEY, { ...base, revision, writer, at, fields } satisfies Snapshot);
    for (const { path, value, before } of changes) {
      const { lastInsertRowid } = store
        .sql('INSERT INTO status_changes VALUES (NULL, ?, ?, ?, ?, ?, ?)')
        .run(revision, formatPath(path), JSON.stringify(value), JSON.stringify(before), writer, at);
      for (const above of lineage(path)) {
        store.sql('INSERT INTO status_changes_under VALUES (?, ?)').run(above, lastInsertRowid);
      }
    }
  }

  /** The changes of a field, of fields below it, and of groups above it that were replaced whole. Newest first. */
  history(path: FieldPath, limit: number): FieldChange[] {
    if (path.length === 0) return this.changes('status_changes c ORDER BY id', limit);
    return newestFirst([...this.within(path, limit), ...this.replacing(path.slice(0, -1), limit)]).slice(0, limit);
  }

  lastChange(path: FieldPath): FieldChange | undefined {
    return this.history(path, 1)[0];
  }

  /** Gives `lastChange` for the fields of one group, and looks up what they share only once. */
  lastChangesIn(group: FieldPath): (key: string) => FieldChange | undefined {
    const shared = this.replacing(group, 1);
    return (key) => newestFirst([...this.within([...group, key], 1), ...shared])[0];
  }

  /** The fields as they were at a revision, apart from empty groups that have been made since. */
  fieldsAt(revision: number): JsonObject {
    const { fields } = this.read();
    const later = this.core.store
      .sql<ChangeRow>(`SELECT ${COLUMNS} FROM status_changes c WHERE revision > ? ORDER BY revision DESC`)
      .all(revision);
    for (const { path, before } of later) put(fields, { path: parsePath(path), value: decode(before) });
    return fields;
  }

  private within(path: FieldPath, limit: number): FieldChange[] {
    const from = 'status_changes_under u JOIN status_changes c ON id = change WHERE u.path = ? ORDER BY change';
    return this.changes(from, limit, formatPath(path));
  }

  /** The changes that replaced a group whole, or one above it. */
  private replacing(group: FieldPath, limit: number): FieldChange[] {
    return lineage(group).flatMap((path) => this.changes('status_changes c WHERE path = ? ORDER BY id', limit, path));
  }

  private changes(from: string, limit: number, ...values: string[]): FieldChange[] {
    return this.core.store
      .sql<ChangeRow>(`SELECT ${COLUMNS} FROM ${from} DESC LIMIT ?`)
      .all(...values, limit)
      .map(toChange);
  }
}
