import { Cron } from 'croner';
import type { Schedule } from '../../shared/config/tasks';
import { DAY_MS } from '../../shared/days';
import { HUB } from '../../shared/names';
import type { Cancel } from '../core/clock';
import { isHalted } from '../core/halted';
import type { Board } from './board';
import { create } from './create';
import { dispatch } from './dispatch';
import { blockIfRefused } from './move';

/** A clock that is set back by less repeats no run. A last run further ahead than this was on a wrong clock. */
const MOST_AHEAD_MS = DAY_MS;

function nextRun({ cron, timezone }: Schedule, after: number): number {
  return new Cron(cron, { timezone }).nextRun(new Date(after))?.getTime() ?? Infinity;
}

function run(board: Board, name: string, { title, brief, priority, model, to }: Schedule): void {
  const { id } = create(board, { title, brief, priority, model });
  board.records.log(id, `From the schedule "${name}"`);
  blockIfRefused(board, id, () => dispatch(board, id, { agent: to, from: HUB }));
}

/** Creates tasks on time. However many times were missed while the hub was closed or stopped, a schedule runs once. */
export function keepSchedules(board: Board): void {
  const { store, config, clock, life, log, commands } = board;
  const schedules = (): [string, Schedule][] => Object.entries(config.current.schedules);
  let cancel: Cancel | undefined;

  const runDue = (): number => {
    const now = clock.now();
    const names = JSON.stringify(Object.keys(config.current.schedules));
    store.sql('DELETE FROM task_schedules WHERE name NOT IN (SELECT value FROM json_each(?))').run(names);
    if (isHalted(board) || config.untrusted.length > 0) return Infinity;
    let next = Infinity;
    for (const [name, schedule] of schedules()) {
      const timing = `${schedule.cron} ${schedule.timezone}`;
      const since = store
        .sql<number>('SELECT since FROM task_schedules WHERE name = ? AND timing = ? AND since <= ?')
        .pluck()
        .get(name, timing, now + MOST_AHEAD_MS);
      const due = since !== undefined && nextRun(schedule, since) <= now;
      if (due) run(board, name, schedule);
      if (due || since === undefined) store.sql('REPLACE INTO task_schedules VALUES (?, ?, ?)').run(name, timing, now);
      next = Math.min(next, nextRun(schedule, now));
    }
    return next;
  };
  const tick = (): void => {
    const armed = store.write(runDue).then((next) => {
      cancel?.();
      if (next < Infinity) cancel = clock.at(next, tick);
    });
    log.background('running schedules', armed);
  };

  life.onStart(tick);
  store.after('config.changed', tick);
  store.after('team.resumed', tick);
  commands.read('task.schedules', () =>
    schedules().map(([name, schedule]) => {
      const { cron, timezone = null, title, to = null } = schedule;
      const next = nextRun(schedule, clock.now());
      return { name, cron, timezone, title, to, next: next < Infinity ? new Date(next).toISOString() : null };
    }),
  );
}
