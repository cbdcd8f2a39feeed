import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { isOpen, type Run } from '../../shared/api/runs';
import { Refusal } from '../../shared/refusal';
import { requireOwner } from '../tasks/rights';
import { conclude } from './conclude';
import { shortfallOf } from './deliverables';
import type { Parts } from './parts';

export function serveRuns(parts: Parts): void {
  const { commands, ledger, tasks, project } = parts;

  commands.read('runs.list', ({ task }) => (task ? ledger.of(tasks.get(task).id) : ledger.live().filter(isOpen)));

  commands.write(
    'runs.bind',
    ({ task: id, ref, runtime, command = null, log: file }, { caller, cwd = project.root }) => {
      const task = tasks.get(id);
      requireOwner(task, caller.name, 'bind a run to it');
      if (file && caller.kind !== 'person') {
        throw new Refusal('forbidden', 'Only the person may give --log, since the hub shows that file to everyone.');
      }
      const log = file ? resolve(cwd, file) : null;
      if (log && !statSync(log, { throwIfNoEntry: false })?.isFile())
        throw new Refusal('not_found', `${log} is no file.`);
      const earlier = ledger.openOf(task.id);
      if (earlier && earlier.runtime !== 'terminal') {
        throw new Refusal('conflict', `${task.id} has the run ${earlier.id} under way. Finalize or cancel that first.`);
      }
      if (earlier) ledger.close(earlier.id, { state: 'cancelled', result: `${ref} was bound in its place` });
      const run = ledger.open(tasks.adopt(task.id, runtime), { bound: true, ref, command, log, cwd });
      tasks.setWaiting(task.id, `runs elsewhere (${ref}), until: team finalize ${task.id} --exit-code N`);
      return ledger.start(run.id);
    },
  );

  const boundRun = (id: string, caller: string): Run => {
    const task = tasks.get(id);
    requireOwner(task, caller, 'finalize its run');
    const run = ledger.openOf(task.id);
    if (!run?.bound) {
      const why = run ? `${run.id} closes its task by itself` : `bind one with: team bind ${task.id} --ref …`;
      throw new Refusal('conflict', `${task.id} has no bound run to finalize; ${why}`);
    }
    return run;
  };
  commands.write('runs.finalize', {
    async before({ task, exitCode }, { caller }) {
      const run = boundRun(task, caller.name);
      const shortfall = exitCode === 0 && (await shortfallOf(parts, run.id));
      if (shortfall)
        throw new Refusal('blocked', `${shortfall} Put that in place, or take it off the files of ${run.task}.`);
    },
    run: ({ task, exitCode, text }, { caller }) => conclude(parts, boundRun(task, caller.name).id, { exitCode, text }),
  });
}
