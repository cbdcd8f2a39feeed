import type { Run, RunState } from '../../shared/api/runs';
import { Refusal } from '../../shared/refusal';
import { isModelRun, type TaskRecord } from '../../shared/task';
import { isBackground } from './ledger';
import type { Parts } from './parts';

/** Whether a model works in it. Such a run ends with the hub, and obeys Stop all and pauses. */
export const isAgentRun = (run: Run): boolean => isBackground(run) && isModelRun(run);

/** A write: cuts a run short without failing its task. The next one starts on what is already in the files. */
export function interrupt({ ledger, tasks }: Parts, run: Run | undefined, why: string): void {
  if (run?.state !== 'running' || !isAgentRun(run)) return;
  ledger.close(run.id, { state: 'interrupted', result: why });
  ledger.open(tasks.get(run.task));
}

function refuseImpossible({ agents }: Parts, { runtime, command }: TaskRecord, owner: string): void {
  const engine = agents.engineOf(owner);
  const possible = { headless: engine.headless, acp: command ?? (engine.name === 'acp' || engine.acp) };
  if ((runtime !== 'headless' && runtime !== 'acp') || possible[runtime]) return;
  const next = runtime === 'acp' ? 'Give the ACP agent to start with --command' : 'Choose another agent or runtime';
  throw new Refusal('invalid', `${owner}'s engine, ${engine.name}, has no ${runtime} runtime. ${next}.`);
}

/** Opens and closes runs in the transactions that move their tasks. */
export function followTasks(parts: Parts): void {
  const { store, ledger, tasks, agents } = parts;
  const openFor = (task: TaskRecord): Run =>
    ledger.open(task, task.runtime === 'terminal' ? agents.conversationOf(task.owner ?? '') : {});
  const callOff = (task: string, result: string): void => {
    const run = ledger.openOf(task);
    if (run) ledger.close(run.id, { state: 'cancelled', result });
  };

  store.within('task.dispatched', ({ data }) => {
    const task = tasks.get(data.task);
    refuseImpossible(parts, task, data.agent);
    callOff(task.id, 'its task was dispatched again');
    openFor(task);
  });
  store.within('task.reassigned', ({ data }) => callOff(data.task, `its task went to ${data.agent ?? 'nobody'}`));
  store.within('message.withdrawn', ({ data: { task, type, why } }) => {
    const taken = task && type === 'assign' ? tasks.find(task) : undefined;
    if (taken?.status === 'todo' && !taken.dispatch) callOff(taken.id, why);
  });

  store.within('task.moved', ({ data: { task: id, agent, to, reason } }) => {
    const run = ledger.openOf(id);
    if (to === 'doing') {
      const task = tasks.get(id);
      if (agent && task.runtime === 'terminal') ledger.start((run ?? openFor(task)).id);
      return;
    }
    if (!run) return;
    const finished = !isBackground(run) && (to === 'review' || to === 'done');
    const state: RunState = finished ? 'succeeded' : to === 'failed' ? 'failed' : 'cancelled';
    const conversation = run.runtime === 'terminal' ? agents.conversationOf(run.agent ?? '') : {};
    ledger.close(run.id, {
      ...conversation,
      state,
      result: reason ?? (finished ? null : `its task was moved to ${to}`),
    });
    if (run.runtime === 'terminal' && run.agent && run.state === 'running' && to === 'cancelled') {
      const { agent: name } = run;
      if (name !== store.actor.name && !tasks.currentOf(name)) store.afterCommit(() => agents.interrupt(name));
    }
  });
  store.within('task.report_held', ({ data: { task, text } }) => {
    const run = ledger.openOf(task);
    if (!run) throw new Refusal('conflict', `${task} has no run under way, so this report comes too late.`);
    ledger.patch(run.id, { report: text });
    tasks.setWaiting(task, `reported done, which counts once ${run.id} ends well`);
  });

  const interruptAll = (why: string): void => {
    for (const run of ledger.live()) interrupt(parts, run, why);
  };
  store.within('task.flagged', ({ data: { task, flag, reason } }) => {
    if (flag === 'paused' && reason !== null) interrupt(parts, ledger.openOf(task), reason);
  });
  store.within('team.halted', () => interruptAll('Stop all'));
  store.atOpening(() => interruptAll('the hub stopped'));
}
