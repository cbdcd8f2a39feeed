import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { MEASURED } from '../../shared/api/metrics';
import { addDays, startOf } from '../../shared/days';
import { metricsCsv } from '../../shared/metrics-row';
import type { Cancel } from '../core/clock';
import type { Core } from '../core/core';
import { forgetPointsBefore } from './points';
import type { Rows } from './rows';
import type { Tallies } from './tallies';

export function compact(day: string): string {
  return day.replaceAll('-', '');
}

/** Keeps metrics_YYYYMMDD.csv for every day on which the hub ran, and turns the page at midnight. */
export function keepDailyFiles(core: Core, tallies: Tallies, rows: Rows): void {
  const { store, mirrors, clock, config } = core;
  const nameOf = (day: string): string => `metrics_${compact(day)}.csv`;
  const keep = (day: string, on: readonly string[]): void =>
    mirrors.keep(nameOf(day), { on, render: () => metricsCsv([rows.ofDay(day)]) });
  const noteTeamSize = (): void => tallies.setIn('day', rows.today, '', 'team_size', config.agents.length);
  const openDay = (): void => {
    noteTeamSize();
    forgetPointsBefore(store, rows.today);
  };

  let open: { day: string; from: number; to: number; cancel: Cancel } | undefined;

  function follow(day: string): void {
    keep(day, MEASURED);
    const to = startOf(addDays(day, 1));
    open = { day, from: startOf(day), to, cancel: clock.at(to, turnPage) };
  }

  function turnPage(): void {
    if (!open) return;
    open.cancel();
    keep(open.day, []);
    follow(rows.today);
    store.record('beginning a day of metrics', () => {
      openDay();
      store.emit('metrics.day_began', { date: rows.today });
    });
  }

  // No timer tells of a clock that was set back, so an event on another day turns the page too.
  store.after('*', () => {
    const now = clock.now();
    if (open && (now < open.from || now >= open.to)) turnPage();
  });
  store.atOpening(openDay);
  store.after('config.changed', () => store.record("noting the team's size", noteTeamSize));
  core.life.onStart(() => {
    const earlier = tallies.days().filter((day) => day < rows.today);
    // A crash may have left the last day's file behind the database.
    const isOwed = (day: string): boolean =>
      day === earlier.at(-1) || !existsSync(join(core.project.sharedDir, nameOf(day)));
    for (const day of earlier.filter(isOwed)) keep(day, []);
    follow(rows.today);
  });
}
