import { Refusal } from '../../shared/refusal';

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const FROM_NOW = /^\+?(\d{1,6}(?:\.\d+)?) ?([smhdw])$/i;
const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i;

/** A deadline as ISO 8601. A time with no zone is local, and a bare date means the end of that day. */
export function parseDeadline(text: string, now: number): string {
  const [, count, unit = ''] = FROM_NOW.exec(text) ?? [];
  if (count) return new Date(now + Number(count) * (UNIT_MS[unit.toLowerCase()] ?? 0)).toISOString();
  const [, day, time = '23:59:59', zone = ''] = DATE.exec(text) ?? [];
  const deadline = new Date(`${day}T${time}${zone.toUpperCase()}`);
  // Date rolls 30 February over into March, so the day must come back as it went in.
  if (Number.isNaN(deadline.getTime()) || !new Date(`${day}T00:00Z`).toISOString().startsWith(`${day}T`)) {
    throw new Refusal(
      'invalid',
      `"${text}" is no deadline. Write a date (2027-03-01), a time (2027-03-01T17:00) or a span from now (30m, 2h, 3d).`,
    );
  }
  return deadline.toISOString();
}
