import { isDeepStrictEqual } from 'node:util';
import type { Json, JsonObject } from '../../shared/api/status';
import { HUMAN } from '../../shared/names';
import { messageOf, Refusal } from '../../shared/refusal';
import { hideTokens } from '../core/log';
import type { StatusDocument } from './document';
import { formatPath } from './field-path';
import { HEADER_KEYS, STATUS_FILE } from './header';
import { checkValue, differences, type Edit, isGroup, valueAt } from './tree';

/** What someone changed in a copy of status.json. */
export interface Merge {
  edits: Edit[];
  /** Edits of fields that an agent or the hub has changed in another way since the copy was made. */
  conflicts: Edit[];
}

const isHollow = (value: Json | undefined): boolean => isGroup(value) && Object.values(value).every(isHollow);

function parseCopy(text: string): JsonObject {
  let copy: unknown;
  try {
    copy = JSON.parse(text);
  } catch (error) {
    throw new Refusal('invalid', `${STATUS_FILE} is not valid JSON: ${messageOf(error)}.`);
  }
  if (!isGroup(copy)) throw new Refusal('invalid', `${STATUS_FILE} must hold one JSON object.`);
  checkValue(copy, 0);
  return copy;
}

/** A three-way merge. The copy's own `revision` says what it started from. */
export function mergeCopy(document: StatusDocument, text: string): Merge {
  const copy = parseCopy(text);
  const now = document.read();
  const { revision = now.revision, workflow_id: workflow = now.workflowId } = copy;
  if (workflow !== now.workflowId || !Number.isInteger(revision) || Number(revision) > now.revision) {
    throw new Refusal(
      'invalid',
      `This is no copy of today's ${STATUS_FILE}. Leave workflow_id and revision as they are.`,
    );
  }
  for (const key of HEADER_KEYS) delete copy[key];
  const shown: JsonObject = JSON.parse(hideTokens(JSON.stringify(document.fieldsAt(Number(revision)))));
  const changes = differences(shown, copy).filter(({ path, before, value }) => {
    // An empty group that the copy lacks may be one that was made after it.
    const isArtefact = value === undefined && isHollow(before) && revision !== now.revision;
    return !isArtefact && !isDeepStrictEqual(value, valueAt(now.fields, path));
  });
  // An editor's buffer keeps its first revision through every save, so the person's own changes are no conflict.
  const isStale = ({ path }: Edit): boolean =>
    document
      .history(path, now.revision - Number(revision))
      .some((change) => change.revision > Number(revision) && change.writer !== HUMAN);
  const conflicts = changes.filter(isStale);
  return { edits: changes.filter((change) => !conflicts.includes(change)), conflicts };
}

export const namesOf = (edits: readonly Edit[]): string => edits.map(({ path }) => formatPath(path)).join(', ');
