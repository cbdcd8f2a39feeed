import { HUB, HUMAN } from '../../shared/names';
import { hasEnded } from '../../shared/task';
import { cut } from '../../shared/text';
import type { Cancel } from '../core/clock';
import type { Core } from '../core/core';
import type { Below } from './below';
import type { Roster } from './roster';
import type { Seat } from './seat';

const RESULT = 'result';
const MAX_SHOWN_CHARS = 4000;
/** The messages that want an answer, and the command that gives it. */
const ANSWERED_BY: Record<string, string> = { review: 'report', verify: 'report', clarify: 'answer' };

interface Debt {
  agent: string;
  task: string;
  kind: string;
  creditor: string | null;
  nudges: number;
}

const keyOf = ({ agent, task, kind }: Debt): string => `owed:${task}:${agent}:${kind}`;

function reminderOf({ task, kind, creditor }: Debt): string {
  return kind === RESULT
    ? `${task} is still in Doing. If it is finished, call \`done\`; if it cannot be, \`fail\`. Otherwise carry on, or ask with \`team clarify\`.`
    : `${creditor} still waits for your answer to its ${kind} on ${task}: \`team ${ANSWERED_BY[kind]} --task ${task} --text …\`.`;
}

/** Models forget to report. An agent that idles while it owes a result or an answer is reminded once; then the person is told. */
export function remindDebtors({ store, clock, config, attention, log }: Core, below: Below, roster: Roster): void {
  const { bus, tasks } = below;
  const timers = new Map<string, Cancel>();
  const debtsOf = (agent: string): Debt[] => store.sql<Debt>('SELECT * FROM agent_debts WHERE agent = ?').all(agent);
  const keep = (debt: Debt): unknown =>
    store.sql('INSERT OR REPLACE INTO agent_debts VALUES (@agent, @task, @kind, @creditor, @nudges)').run(debt);
  const settle = (where: string, ...values: string[]): void => {
    for (const debt of store.sql<Debt>(`DELETE FROM agent_debts WHERE ${where} RETURNING *`).all(...values)) {
      attention.clear(keyOf(debt));
    }
  };

  /** An agent that waits for someone else has not forgotten. */
  const isDue = ({ agent, task: id, kind, nudges }: Debt): boolean => {
    if (nudges > 1 || !tasks.find(id)) return false;
    if (kind !== RESULT) return true;
    const { owner, runtime, flags, waits } = tasks.view(id);
    const question = bus.latest(id, ['clarify', 'answer']);
    const asking = question?.type === 'clarify' && bus.receipts.of(question).some(({ state }) => state !== 'processed');
    const waiting = flags.blocked || flags.paused || waits.some(({ kind }) => kind === 'subtasks' || kind === 'lock');
    const owed = store.sql('SELECT 1 FROM agent_debts WHERE creditor = ? AND task = ?').get(agent, id);
    return owner === agent && runtime === 'terminal' && !asking && !waiting && !owed;
  };
  /** After Esc the person is at the controls, and a failed turn is in Needs you already. */
  const isIdle = (seat: Seat): boolean =>
    seat.state === 'idle' &&
    !seat.live?.driver.blind &&
    !seat.lastError &&
    !roster.heldFor(seat.name) &&
    bus.receipts.counts(seat.name).stored === 0;

  const escalate = (debt: Debt, seat: Seat, diff: string): void => {
    const { agent, task, kind } = debt;
    const detail = [seat.lastWords, diff]
      .map((text) => cut(text, MAX_SHOWN_CHARS))
      .join('\n\n')
      .trim();
    attention.raise({
      key: keyOf(debt),
      kind: 'unreported',
      title:
        kind === RESULT
          ? `${agent} stopped without reporting ${task}`
          : `${agent} has not answered the ${kind} on ${task}`,
      detail,
      agent,
      task,
      actions: kind === RESULT ? ['finish', 'continue', 'reassign'] : ['continue', 'dismiss'],
      asks: { reassign: 'agent' },
      data: { debt, lastWords: seat.lastWords },
    });
  };
  const remind = (debt: Debt): void => {
    keep({ ...debt, nudges: 1 });
    bus.send({ type: 'notice', from: HUB, to: [debt.agent], task: debt.task, text: reminderOf(debt) });
  };
  const nudge = async (seat: Seat): Promise<void> => {
    const due = (): Debt[] => (isIdle(seat) ? debtsOf(seat.name).filter(isDue) : []);
    const diffs = new Map<string, string>();
    for (const { task } of due().filter(({ kind, nudges }) => kind === RESULT && nudges === 1)) {
      diffs.set(task, await tasks.diffOf(task));
    }
    await store.write(() => {
      for (const debt of due()) {
        if (debt.nudges === 0) remind(debt);
        else {
          keep({ ...debt, nudges: 2 });
          escalate(debt, seat, diffs.get(debt.task) ?? '');
        }
      }
    });
  };
  const arm = (agent: string): void => {
    const seat = roster.find(agent)?.seat;
    timers.get(agent)?.();
    if (seat?.state !== 'idle' || debtsOf(agent).length === 0) return;
    timers.set(
      agent,
      clock.after(config.current.remind_after * 1000, () => log.background('reminding', nudge(seat))),
    );
  };

  store.after('agent.state_changed', ({ data }) => arm(data.agent));
  store.after('message.processed', ({ data }) => arm(data.agent));
  store.after('task.moved', ({ data }) => data.agent && arm(data.agent));
  store.after('usage.pause_changed', ({ data }) => arm(data.agent));
  store.after('team.resumed', () => {
    for (const { name } of config.agents) arm(name);
  });

  store.within('task.moved', ({ data: { task, agent, to } }) => {
    settle(hasEnded(to) ? 'task = ?' : `task = ? AND kind = '${RESULT}'`, task);
    if (to === 'doing' && agent) keep({ agent, task, kind: RESULT, creditor: null, nudges: 0 });
  });
  // What the hub itself asks for, it also follows up.
  store.within('message.delivered', ({ data: { agent, task, type, from } }) => {
    if (task && type in ANSWERED_BY && from !== HUB && agent !== HUMAN)
      keep({ agent, task, kind: type, creditor: from, nudges: 0 });
  });
  const answered = (agent: string, task: string): void =>
    settle(`agent = ? AND task = ? AND kind != '${RESULT}'`, agent, task);
  store.within('message.stored', ({ data }) => data.task && answered(data.from, data.task));
  store.within('review.recorded', ({ data }) => answered(data.reviewer, data.task));
  store.within('session.began', () => settle('true'));
  store.within('agent.turn_started', ({ data }) => {
    for (const debt of debtsOf(data.agent).filter(({ nudges }) => nudges === 2)) {
      keep({ ...debt, nudges: 1 });
      attention.clear(keyOf(debt));
    }
  });

  attention.onAnswer('unreported', ({ data }, action, agent = '') => {
    const { debt, lastWords } = data as { debt: Debt; lastWords: string };
    if (action === 'finish') tasks.finish(debt.task, { text: lastWords });
    if (action === 'reassign') tasks.reassign(debt.task, agent);
    if (action === 'continue') remind(debt);
    if (action === 'dismiss') answered(debt.agent, debt.task);
  });
}
