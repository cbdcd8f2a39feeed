import type { Events } from '../../shared/api';
import type { Violation } from '../../shared/api/status';
import { oneLine } from '../../shared/text';
import type { Core } from '../core/core';

/** Something that the rules deny, and what they would have let pass. */
export type Denial = Omit<Events['violation.recorded'], 'agent' | 'task'>;

const VIOLATION_LOG = 'violation_log';
const LINES_IN_FILE = 5000;
const MAX_DETAIL_CHARS = 1000;

/** For a denial that is decided outside a write. */
export function recordLater({ store }: Core, agent: string, denial: Denial): void {
  store.record('recording a violation', () => store.emit('violation.recorded', { agent, ...denial }), { name: agent });
}

/** Keeps every feature's violations for the Status view, and mirrors the latest as JSON lines. */
export function keepViolations({ store, commands, mirrors }: Core): void {
  const latest = (limit: number): Violation[] =>
    store
      .sql<string>('SELECT entry FROM violations ORDER BY seq DESC LIMIT ?')
      .pluck()
      .all(limit)
      .map((entry) => JSON.parse(entry));

  store.within('violation.recorded', ({ seq, at, data }) => {
    const entry: Violation = { seq, at, ...data, detail: oneLine(data.detail, MAX_DETAIL_CHARS) };
    store.sql('INSERT INTO violations VALUES (?, ?)').run(seq, JSON.stringify(entry));
  });
  commands.read('violation.list', ({ limit }) => latest(limit));
  mirrors.keep(VIOLATION_LOG, {
    on: ['violation.'],
    render: () =>
      latest(LINES_IN_FILE)
        .reverse()
        .map((entry) => `${JSON.stringify({ ...entry, at: new Date(entry.at).toISOString() })}\n`)
        .join(''),
  });
}
