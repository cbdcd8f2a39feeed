import { HUMAN } from './names';

interface Mention {
  /** One of the names given, in its own spelling, or else the word as it was written. */
  name: string;
  known: boolean;
  start: number;
  end: number;
}

/** Answered once, by whoever is free first. */
export const ANYONE: readonly string[] = ['all', '所有人'];
export const EVERYONE = 'each';

const FENCED_CODE = /^[ \t>]*(`{3,}(?!`)|~{3,}(?!~))[^`\n]*\n[\s\S]*?(?:^[ \t>]*\1|$(?![\s\S]))/gm;
const INLINE_CODE = /(?<!`)(`{1,3})(?!`).*?(?<!`)\1(?!`)/g;
const ADDRESS = /https?:\/\/[!-~]+/g;

/** Chinese has no spaces, so only an alphabet's letters can lengthen a name. */
const LETTER = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d_]`;
const ENDS_IN_LETTER = new RegExp(`${LETTER}$`, 'u');
const GOES_ON = new RegExp(`^-?${LETTER}`, 'u');
const WORD = new RegExp(String.raw`^(?:(?![\d_])${LETTER}(?:-?${LETTER})*|\p{L}{1,8})`, 'u');
const DOMAIN = /^[\w-]+\.[a-z]{2,}/i;
/** What makes a word a package or a host, as in `@types/node`. */
const PATH = /^[./]\w/;
const LOOK_AHEAD_CHARS = 80;

/** Ids that could be ordinary words, such as `login`, are left out: a task's id has a digit, or is in capitals. */
const TASK_ID = /\b(?:[A-Za-z][\w-]{0,62}\d|[A-Z][A-Z_-]{1,63})\b/g;

/** All that can follow an @ in a team of these agents. */
export function namesIn(agents: readonly { name: string; role: string }[]): string[] {
  return [...agents.map(({ name }) => name), ...agents.map(({ role }) => role), ...ANYONE, EVERYONE, HUMAN];
}

/** The words of a text that may be task ids. */
export function findTaskIds(text: string): Omit<Mention, 'known'>[] {
  return [...text.matchAll(TASK_ID)].map(({ 0: name, index }) => ({ name, start: index, end: index + name.length }));
}

function blankOut(text: string, pattern: RegExp): string {
  return text.replace(pattern, (found) => ' '.repeat(found.length));
}

function nameAt(rest: string, names: readonly string[]): Pick<Mention, 'name' | 'known'> | undefined {
  const known = names.find(
    (name) =>
      rest.slice(0, name.length).toLowerCase() === name.toLowerCase() &&
      !(ENDS_IN_LETTER.test(name) && GOES_ON.test(rest.slice(name.length))),
  );
  const name = known ?? WORD.exec(rest)?.[0];
  if (!name) return undefined;
  const after = rest.slice(name.length);
  return PATH.test(after) && (!known || after.startsWith('/')) ? undefined : { name, known: known !== undefined };
}

/** The @names in a text, leaving out code, links and e-mail addresses. */
export function findMentions(text: string, names: readonly string[]): Mention[] {
  const prose = [FENCED_CODE, INLINE_CODE, ADDRESS].reduce(blankOut, text);
  const longestFirst = names.toSorted((a, b) => b.length - a.length);
  const mentions: Mention[] = [];
  for (const { index: start } of prose.matchAll(/[@＠]/g)) {
    const before = mentions.at(-1)?.end === start ? '' : (prose[start - 1] ?? '');
    const rest = prose.slice(start + 1, start + LOOK_AHEAD_CHARS);
    const inAddress = ENDS_IN_LETTER.test(before) || (/\S/.test(before) && DOMAIN.test(rest));
    const found = inAddress ? undefined : nameAt(rest, longestFirst);
    if (found) mentions.push({ ...found, start, end: start + 1 + found.name.length });
  }
  return mentions;
}
