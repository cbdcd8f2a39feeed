import type { JsonObject } from '../../../shared/api/status';
import { explain } from '../../core/violation';
import { formatPath, parsePath, related } from '../field-path';
import { put, valueAt } from '../tree';
import { inspectCondition, loadConditions } from './conditions';
import { typeDenial } from './fields';
import { at, type ParsedContract, type Place, parseContract } from './parse';

/** Parses a contract and checks its conditions. A misspelt field would make one false for ever, so it is refused. */
export async function checkedContract(text: string): Promise<ParsedContract> {
  const contract = parseContract(text);
  if (contract.conditions.length > 0) await loadConditions();
  const declared = Object.keys(contract.fields).map(parsePath);
  for (const { text: condition, place } of contract.conditions) {
    const paths = inspectCondition(condition);
    if ('problem' in paths) throw place(`the condition ${paths.problem}`);
    const unknown = paths.find((path) => !declared.some((field) => related(field, path)));
    if (unknown) throw place(`the condition reads ${formatPath(unknown)}, which no \`fields\` block declares`);
  }
  return contract;
}

/** The status with a first value for each newly declared field. Refuses a contract that the status does not fit. */
export function fitted(contract: ParsedContract, current: JsonObject): JsonObject {
  const fields = structuredClone(current);
  for (const [name, rule] of Object.entries(contract.fields)) {
    const [path, place] = [parsePath(name), contract.fieldPlaces.get(name) as Place];
    const value = valueAt(fields, path) ?? ((rule.initial ?? null) as JsonObject[string]);
    const denial = typeDenial(name, rule, value);
    if (denial)
      throw place(`today's status does not fit. ${explain(denial)} Change the field first, or allow its value.`);
    at(place, () => put(fields, { path, value }));
  }
  return fields;
}
