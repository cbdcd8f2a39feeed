import type { Json, StateWritten } from '../../shared/api/status';
import { Refusal } from '../../shared/refusal';
import type { Call } from '../core/commands';
import type { Core } from '../core/core';
import type { ContractInForce } from './contract/in-force';
import { parsePath } from './field-path';
import { STATUS_FILE } from './header';
import { type Edit, editsOf } from './tree';
import type { StatusView } from './view';
import type { StatusWriter } from './writer';

export function serveState(
  { commands, mirrors, store }: Core,
  contract: ContractInForce,
  view: StatusView,
  writer: StatusWriter,
): void {
  let shownSeq = 0;
  /** A write waits out a reload, and is in status.json by the time that it is answered. */
  const around = {
    before: () => contract.ready,
    after<Output extends StateWritten>(output: Output): Output {
      // Writes that shared a commit share a rewrite of the file.
      if (output.changed.length > 0 && shownSeq < store.lastSeq) {
        shownSeq = store.lastSeq;
        mirrors.flush(STATUS_FILE);
      }
      return output;
    },
  };
  const write = ({ caller }: Pick<Call, 'caller'>, edits: Edit[], ifMatch: string | undefined): StateWritten =>
    writer.write({ writer: caller.name, edits, ifMatch });

  commands.read('state.get', ({ path = '' }, { caller }) => view.get(caller, parsePath(path)));
  commands.read('state.history', ({ path = '', limit }, { caller }) => view.history(caller, parsePath(path), limit));
  commands.read('state.tree', () => view.tree());
  commands.write('state.set', {
    ...around,
    run({ path, value, ifMatch }, call) {
      if (value === undefined) throw new Refusal('invalid', 'Give a value. `team state unset` removes a field.');
      return { value: value as Json, ...write(call, editsOf({ [path]: value }), ifMatch) };
    },
  });
  commands.write('state.update', {
    ...around,
    run: ({ values, ifMatch }, call) => write(call, editsOf(values), ifMatch),
  });
  commands.write('state.unset', {
    ...around,
    run: ({ path, ifMatch }, call) => write(call, editsOf({ [path]: undefined }), ifMatch),
  });
}
