import type { FieldChange, FieldRow, Json, JsonObject, StateValue } from '../../shared/api/status';
import { Refusal } from '../../shared/refusal';
import type { Core } from '../core/core';
import type { Caller } from '../core/identity';
import { explain } from '../core/violation';
import { nextValues } from './contract/fields';
import type { ContractInForce } from './contract/in-force';
import { ownedBy, rulesFor, viewOf } from './contract/roles';
import { etagOf, type StatusDocument } from './document';
import { contains, type FieldPath, formatPath, parsePath, related } from './field-path';
import { HEADER_KEYS, headerOf } from './header';
import { isGroup, valueAt } from './tree';
import { recordLater } from './violations';

/** The parts of a value at `path` that fall in a view. */
function narrowed(value: Json | undefined, path: FieldPath, view: readonly FieldPath[]): Json | undefined {
  if (view.some((part) => contains(part, path))) return value;
  if (!isGroup(value) || !view.some((part) => contains(path, part))) return undefined;
  const entries = Object.entries(value).map(([key, child]) => [key, narrowed(child, [...path, key], view)]);
  return Object.fromEntries(entries.filter(([, child]) => child !== undefined));
}

/** The status as each caller may see it. */
export class StatusView {
  constructor(
    private readonly core: Core,
    private readonly document: StatusDocument,
    private readonly contract: ContractInForce,
  ) {}

  /** What status.json holds. */
  whole(): JsonObject {
    const snapshot = this.document.read();
    return { ...headerOf(snapshot, this.contract), ...snapshot.fields };
  }

  get(caller: Caller, path: FieldPath): StateValue {
    const value = narrowed(valueAt(this.whole(), path), path, this.viewFor(caller, path)) ?? null;
    return { value, etag: etagOf(this.document.lastChange(path)?.revision ?? 0) };
  }

  history(caller: Caller, path: FieldPath, limit: number): FieldChange[] {
    const view = this.viewFor(caller, path);
    return this.document
      .history(path, limit)
      .filter((change) => view.some((part) => contains(part, parsePath(change.path))));
  }

  tree(): { etag: string; rows: FieldRow[] } {
    const { fields, revision } = this.document.read();
    const contract = this.contract.current;
    const roles = [...new Set(this.core.config.agents.map(({ role }) => role))]
      .map((role) => rulesFor(contract, role))
      .map((rules) => ({ role: rules.role, owned: ownedBy(rules) }));
    const rowsOf = (group: JsonObject, above: FieldPath): FieldRow[] => {
      const lastChangeOf = this.document.lastChangesIn(above);
      return Object.entries(group).flatMap(([key, value]) => {
        const keys = [...above, key];
        const path = formatPath(keys);
        const { writer, at } = lastChangeOf(key) ?? {};
        const owners = roles.filter(({ owned }) => owned.some((part) => contains(part, keys))).map(({ role }) => role);
        const row = { path, key, depth: above.length, owners, writer, at };
        if (isGroup(value)) return [row, ...rowsOf(value, keys)];
        const rule = contract.fields[path];
        return [{ ...row, value, choices: rule && nextValues(rule, value) }];
      });
    };
    return { etag: etagOf(revision), rows: rowsOf(fields, []) };
  }

  /** Refuses a path of which the caller may see nothing. */
  private viewFor(caller: Caller, path: FieldPath): FieldPath[] {
    if (caller.kind !== 'agent') return [[]];
    const rules = this.contract.rulesOfAgent(caller.name);
    const view = [...HEADER_KEYS.map((key) => [key]), ...viewOf(rules)];
    if (view.some((part) => related(part, path))) return view;
    const denial = {
      kind: 'view',
      detail: `${rules.role} may not see ${formatPath(path)}.`,
      allowed: `It may see ${[...rules.write, ...(rules.see ?? [])].join(', ') || 'no field'}.`,
    };
    recordLater(this.core, caller.name, denial);
    throw new Refusal('forbidden', explain(denial));
  }
}
