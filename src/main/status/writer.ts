import { isDeepStrictEqual } from 'node:util';
import type { JsonObject, StateWritten } from '../../shared/api/status';
import { HUB, HUMAN } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import { oneLine } from '../../shared/text';
import type { Core } from '../core/core';
import { explain } from '../core/violation';
import { holdsIn } from './contract/conditions';
import { changeDenial } from './contract/fields';
import type { ContractInForce } from './contract/in-force';
import { endpointDenial } from './contract/openapi';
import { writeDenial } from './contract/roles';
import { etagOf, type Snapshot, type StatusDocument } from './document';
import { type FieldPath, formatPath, parsePath } from './field-path';
import { HEADER_KEYS } from './header';
import { readShared } from './shared-files';
import { checkValue, differences, type Edit, put, valueAt } from './tree';
import type { Denial } from './violations';

interface Write {
  /** An agent's name, `human` or `hub`. */
  writer: string;
  edits: readonly Edit[];
  ifMatch?: string;
  /** A report of progress, which any agent may make. */
  progress?: boolean;
}

const isAgent = (writer: string): boolean => writer !== HUMAN && writer !== HUB;

/** The one way in which the status changes: who may, is it stale, does it fit, then save. */
export class StatusWriter {
  constructor(
    private readonly core: Core,
    private readonly document: StatusDocument,
    private readonly contract: ContractInForce,
  ) {}

  /** A write: all of the edits or none. */
  write({ writer, edits, ifMatch, progress }: Write): StateWritten {
    const base = this.document.read();
    for (const { path } of progress ? [] : edits) this.checkPermission(writer, base, path);
    if (ifMatch !== undefined) for (const { path } of edits) this.checkFresh(writer, base, path, ifMatch);
    const fields = this.outcome(writer, base, edits);
    if (isAgent(writer)) this.core.store.emit('status.attempted', { agent: writer, conflict: false });
    return this.commit(writer, base, fields, { progress });
  }

  /** The fields as these edits would leave them. Refuses what the contract's declarations do not allow. */
  outcome(writer: string, base: Snapshot, edits: readonly Edit[]): JsonObject {
    const fields = structuredClone(base.fields);
    for (const edit of edits) {
      if (edit.value !== undefined) checkValue(edit.value, edit.path.length);
      put(fields, edit);
    }
    for (const [name, rule] of Object.entries(this.contract.current.fields)) {
      const [before, value] = [base.fields, fields].map((tree) => valueAt(tree, parsePath(name)));
      if (isDeepStrictEqual(before, value)) continue;
      const spec = rule.endpoints_of;
      const denial =
        changeDenial(name, rule, before, value) ??
        (spec && endpointDenial(spec, readShared(this.core.project, spec), value));
      if (denial) throw this.refusal('invalid', writer, denial);
    }
    return fields;
  }

  /** A write: saves fields that have been checked. */
  commit(
    writer: string,
    base: Snapshot,
    fields: JsonObject,
    marks: { progress?: boolean; seeded?: boolean },
  ): StateWritten {
    const changes = differences(base.fields, fields);
    const changed = changes.map(({ path }) => formatPath(path));
    if (changes.length === 0) return { etag: etagOf(base.revision), changed };
    this.document.save(base, fields, changes, writer);
    this.core.store.emit('status.changed', { agent: isAgent(writer) ? writer : null, fields: changed, ...marks });
    return { etag: etagOf(base.revision + 1), changed };
  }

  private checkPermission(writer: string, base: Snapshot, path: FieldPath): void {
    const [top] = path;
    if (top === undefined) throw new Refusal('invalid', 'Name the field to write, such as backend.api_status.');
    const holds = (condition: string): boolean => holdsIn(base.fields, condition);
    const denial = isAgent(writer) && writeDenial(this.contract.rulesOfAgent(writer), holds, path, formatPath(path));
    if (denial) throw this.refusal('forbidden', writer, denial);
    if (HEADER_KEYS.includes(top)) {
      throw this.refusal('forbidden', writer, { kind: 'field', detail: `The hub alone writes ${top}.` });
    }
  }

  private checkFresh(writer: string, base: Snapshot, path: FieldPath, ifMatch: string): void {
    const read = Number(/^"?r(\d+)"?$/.exec(ifMatch)?.[1]);
    const last = this.document.lastChange(path);
    const isKnown = read <= base.revision;
    if (isKnown && (last?.revision ?? 0) <= read) return;
    const [name, value, etag] = [formatPath(path), valueAt(base.fields, path) ?? null, etagOf(last?.revision ?? 0)];
    const cause = isKnown ? `${last?.writer} changed ${name} since you read it` : `"${ifMatch}" is no etag of ${name}`;
    throw new Refusal(
      'conflict',
      `${cause}. It is now ${oneLine(JSON.stringify(value), 500)}; to replace that, write again with the etag ${etag}.`,
      {
        details: { path: name, value, etag },
        keep: () => isAgent(writer) && this.core.store.emit('status.attempted', { agent: writer, conflict: true }),
      },
    );
  }

  private refusal(code: 'forbidden' | 'invalid', writer: string, denial: Denial): Refusal {
    const { store } = this.core;
    const keep = (): void => {
      if (isAgent(writer)) store.emit('status.attempted', { agent: writer, conflict: false });
      store.emit('violation.recorded', { agent: writer, ...denial });
    };
    return new Refusal(code, explain(denial), { keep });
  }
}
