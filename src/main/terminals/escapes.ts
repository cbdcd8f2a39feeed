// biome-ignore-all lint/suspicious/noControlCharactersInRegex: escape sequences are made of them

const UNFINISHED = /^\x1b(?:\[[0-?]*[ -/]*|[\]P_^X][^\x07\x1b]*\x1b?|[ -/]*)$/;
/** A sequence that is still open after this much is passed on as it is. */
const MAX_SEQUENCE_CHARS = 4096;
const LINE_COST_CHARS = 32;

/** Device attributes, status and cursor reports, modes, version, keyboard, window, settings, colours, clipboard. */
const QUERIES =
  /\x1b(?:\[(?:[>=]?\d*c|\??\d+n|\??\d+\$p|>\d*q|\?u|(?:1[1-9]|2[01])t)|P[$+]q[^\x1b]*\x1b\\|\][\w;]+;\?(?:\x07|\x1b\\))/g;

/** What a terminal sends by itself when the focus changes or the mouse is used. */
const REPORTS = /\x1b\[(?:[IO]|<[\d;]+[Mm]|M[\s\S]{3})/g;

/** Where the output may be cut without splitting an escape sequence. */
export function wholeLength(output: string): number {
  const tailStart = Math.max(0, output.length - MAX_SEQUENCE_CHARS);
  const tail = output.slice(tailStart);
  const last = tail.lastIndexOf('\x1b');
  if (last < 0) return output.length;
  // A lone ESC at the end may be the first half of what closes the sequence before it.
  const starts = last > 0 && last === tail.length - 1 ? [tail.lastIndexOf('\x1b', last - 1), last] : [last];
  const open = starts.find((start) => start >= 0 && UNFINISHED.test(tail.slice(start)));
  return open === undefined ? output.length : tailStart + open;
}

/** The work of showing output, in characters. Scrolling makes short lines far dearer than their length. */
export function costOf(output: string): number {
  let cost = output.length;
  for (let at = output.indexOf('\n'); at >= 0; at = output.indexOf('\n', at + 1)) cost += LINE_COST_CHARS;
  return cost;
}

/** The mirror answers a program's questions. A view must not hear them, or the program would get two answers. */
export function withoutQueries(output: string): string {
  return output.replace(QUERIES, '');
}

export function keysIn(input: string): string {
  return input.replace(REPORTS, '');
}

/** Text as a terminal pastes it, less the control characters with which it could end the paste or press keys. */
export function asPaste(text: string, bracketed: boolean): string {
  const body = text.replace(/\r?\n/g, '\r').replace(/[\x00-\x08\x0a-\x0c\x0e-\x1f\x7f-\x9f]/g, '');
  return bracketed ? `\x1b[200~${body}\x1b[201~` : body;
}
