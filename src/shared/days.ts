export const MINUTE_MS = 60_000;
export const DAY_MS: number = 24 * 60 * MINUTE_MS;

const two = (value: number): string => String(value).padStart(2, '0');

/** The local day of a moment, as YYYY-MM-DD. */
export function dayOf(at: number): string {
  const date = new Date(at);
  return `${String(date.getFullYear()).padStart(4, '0')}-${two(date.getMonth() + 1)}-${two(date.getDate())}`;
}

/** The local hour of a moment, as HH:00. */
export function hourOf(at: number): string {
  return `${two(new Date(at).getHours())}:00`;
}

/** The first moment of a local day. */
export function startOf(day: string): number {
  return new Date(`${day}T00:00`).getTime();
}

/** Counts on the calendar, where no day is 23 or 25 hours long. */
export function addDays(day: string, count: number): string {
  const date = new Date(day);
  date.setUTCDate(date.getUTCDate() + count);
  return date.toISOString().slice(0, 10);
}
