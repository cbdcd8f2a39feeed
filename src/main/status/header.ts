import type { JsonObject } from '../../shared/api/status';
import type { Snapshot } from './document';

export const STATUS_FILE = 'status.json';

/** The fields at the top of status.json that the hub alone writes. */
export const HEADER_KEYS: readonly string[] = [
  'workflow_id',
  'revision',
  'last_modified_by',
  'modified_at',
  'contract_version',
  'contract_status',
];

export function headerOf(snapshot: Snapshot, contract: { version: number; state: string }): JsonObject {
  return {
    workflow_id: snapshot.workflowId,
    revision: snapshot.revision,
    last_modified_by: snapshot.writer,
    modified_at: new Date(snapshot.at).toISOString(),
    contract_version: contract.version,
    contract_status: contract.state,
  };
}
