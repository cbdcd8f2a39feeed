// biome-ignore lint/suspicious/noControlCharactersInRegex: matching them is the point
const CONTROLS = /[\u0000-\u0008\u000b\u000c\u000e-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]|\r(?!\n)/g;

/** Spells out control characters, so that someone's text cannot drive the terminal that shows it. */
export function inert(text: string): string {
  return text.replace(CONTROLS, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** The start of a text, with its line breaks. */
export function cut(text: string, maxChars: number): string {
  return text.length > maxChars ? `${text.slice(0, maxChars - 1).toWellFormed()}…` : text;
}

/** The parts that are there, with a blank line between them. */
export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

const MOST_NAMED = 20;

/** A list in a sentence. A long one ends in how many more there are. */
export function named(items: readonly string[]): string {
  const more = items.length - MOST_NAMED;
  return `${items.slice(0, MOST_NAMED).join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}

/** The text on one line, cut to fit a table cell or a notice. */
export function oneLine(text: string, maxChars = 100): string {
  const flat = text
    .slice(0, maxChars * 4)
    .replace(/\s+/g, ' ')
    .trim();
  return cut(flat, maxChars);
}

/** A value as people type it: JSON, or else the text itself. So is a long id or a hash that a number would round. */
export function jsonOrText(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER ? text : value;
  } catch {
    return text;
  }
}

const WIDE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\u3000-\u303f\uff01-\uff60]/gu;

function width(cell: string): number {
  return cell.length + (cell.match(WIDE)?.length ?? 0);
}

/** Aligned columns for `team`'s output. The first row is the header. */
export function table(rows: readonly (readonly (string | number | null | undefined)[])[]): string {
  const cells = rows.map((row) => row.map((cell) => inert(oneLine(String(cell ?? '')))));
  const widths = (cells[0] ?? []).map((_, i) => cells.reduce((most, row) => Math.max(most, width(row[i] ?? '')), 0));
  const pad = (cell: string, i: number): string => cell + ' '.repeat((widths[i] ?? 0) - width(cell));
  return cells.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}
