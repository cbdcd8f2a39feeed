import type { HubEvent } from '../../shared/api';
import { dayOf } from '../../shared/days';
import { HUMAN } from '../../shared/names';
import type { Core } from '../core/core';
import type { Status } from '../status';
import { recordFinish, takeBackFinish } from './finishes';
import { keepPoints } from './points';
import { CHANGES_BY, type Occasion, type Tallies } from './tallies';
import { addTaskCost } from './task-costs';

const REPORTED_COVERAGE = 'test.coverage_percent';

/** What goes into the three charts. */
export function countCollaboration({ store }: Core, tallies: Tallies, status: Status): void {
  const recordPoint = keepPoints(store, tallies);

  store.within('status.changed', ({ at, data: { agent, fields } }) => {
    if (agent) tallies.add({ at, agent }, `${CHANGES_BY}${agent}`, fields.length);
    const reported = fields.includes(REPORTED_COVERAGE) ? status.get(REPORTED_COVERAGE) : undefined;
    const isPercent = typeof reported === 'number' && reported >= 0 && reported <= 100;
    if (isPercent) tallies.set({ at }, 'coverage_reported', reported);
    if (agent || isPercent) recordPoint(at);
  });

  store.within('status.attempted', ({ at, data: { agent, conflict } }) => {
    tallies.add({ at, agent }, 'status_writes');
    if (conflict) tallies.add({ at, agent }, 'status_conflicts');
    recordPoint(at);
  });

  const countLockAttempt = ({ at, type, actor, data }: HubEvent<'lock.granted' | 'lock.refused'>): void => {
    if (data.cause === 'assign' || actor === HUMAN || data.agent === HUMAN) return;
    const occasion = { at, agent: data.agent, task: data.task };
    tallies.add(occasion, 'lock_requests');
    if (type === 'lock.refused') tallies.add(occasion, 'lock_conflicts');
    recordPoint(at);
  };
  // A grant after a wait ends an attempt that was counted when it was refused.
  store.within('lock.granted', (event) => event.data.waited || countLockAttempt(event));
  store.within('lock.refused', countLockAttempt);

  store.within('check.finished', ({ at, data: { task, coverage } }) => {
    if (coverage === null) return;
    tallies.set({ at, task }, 'coverage_measured', coverage);
    recordPoint(at);
  });
}

/** Mail, tasks, reviews and cost. */
export function countWork({ store, config }: Core, tallies: Tallies): void {
  const occasionOf = (at: number, { agent, task }: Omit<Occasion, 'at'>): Occasion => ({
    at,
    task,
    agent: agent && config.findAgent(agent)?.name,
  });

  store.within('*', ({ at, data }) => {
    if ('task' in data && data.task) tallies.setIn('task', dayOf(at), data.task, 'touched', 1);
  });

  store.within('message.stored', ({ at, data: { from, task } }) =>
    tallies.add(occasionOf(at, { agent: from, task }), 'messages'),
  );
  store.within('message.attempted', ({ at, data }) => data.attempt > 1 && tallies.add(occasionOf(at, data), 'retries'));
  store.within('violation.recorded', ({ at, data }) => tallies.add(occasionOf(at, data), 'violations'));

  store.within('task.moved', ({ at, data }) => {
    const occasion = occasionOf(at, data);
    if (data.from === 'done') takeBackFinish(store, tallies, occasion);
    if (data.to === 'done') recordFinish(store, tallies, occasion, data.cycleMs);
    if (data.to === 'failed') tallies.add(occasion, 'tasks_failed');
  });

  store.within('review.recorded', ({ seq, at, data }) => {
    const { task, round, passed, score, items } = data;
    const occasion = occasionOf(at, data);
    tallies.add(occasion, 'reviews');
    tallies.add(occasion, 'reviews_score', score);
    if (round === 1) tallies.add(occasion, 'reviews_first');
    if (round === 1 && passed) tallies.add(occasion, 'reviews_first_passed');
    for (const { item, pass } of items) {
      tallies.addTo('item', dayOf(at), item, 'reviews', 1);
      tallies.addTo('item', dayOf(at), item, 'reviews_passed', Number(pass));
    }
    store.sql('INSERT INTO metric_reviews VALUES (?, ?, ?, ?, ?, ?)').run(seq, at, task, round, score, Number(passed));
  });

  store.within('usage.recorded', ({ at, data }) => {
    const occasion = occasionOf(at, data);
    tallies.add(occasion, 'tokens', data.tokens);
    if (data.task) addTaskCost(store, data.task, dayOf(at), data);
    if (data.costUsd === null) tallies.add(occasion, 'unpriced_tokens', data.tokens);
    else tallies.add(occasion, 'cost', data.costUsd);
    if (data.covers) tallies.add(occasion, 'unpriced_tokens', -data.covers);
  });
}
