import { HUB_PHRASES } from './hub-phrases';
import { currentLanguage } from './language';
import { compile } from './phrase';

/** Frames are tried at each level, so the work grows fast with it. */
const MAX_DEPTH = 5;
/** Anything longer is mostly a program's output, and slow to match. */
const MAX_CHARS = 4000;

/** The line that the hub adds under the output of a program that failed. */
const ENDING = /^Ended (with (exit code \d+|SIG\w+)|after its time limit of \S+ s)\.$/gm;

const PHRASES = HUB_PHRASES.map(compile);

/** The first phrase that fits applies. Words that fit none stay as they are. */
export function inChinese(words: string, depth = 0): string {
  if (depth > MAX_DEPTH || words.length > MAX_CHARS) return words;
  const translate = (part: string): string => inChinese(part, depth + 1);
  for (const phrase of PHRASES) {
    const chinese = phrase(words, translate);
    if (chinese !== undefined) return chinese;
  }
  return words;
}

/** A program's output to the letter, but for the hub's line on how it ended. */
export function outputWords(output: string): string {
  return currentLanguage() === 'zh' ? output.replace(ENDING, (line) => inChinese(line)) : output;
}

/** The hub words things in English, for agents and `team` as well. This gives them in the person's language. */
export function hubWords(words: string): string {
  return currentLanguage() === 'zh' ? outputWords(inChinese(words)) : words;
}
