import { HUB_PHRASES } from './hub-phrases';
import { currentLanguage } from './language';
import { compile } from './phrase';

/** Frames are tried at each level, so the work grows fast with it. */
const MAX_DEPTH = 5;
/** Anything longer is mostly a program's output, and slow to match. */
const MAX_CHARS = 4000;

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

/** The hub words things in English, for agents and `team` as well. This gives them in the person's language. */
export function hubWords(words: string): string {
  return currentLanguage() === 'zh' ? inChinese(words) : words;
}
