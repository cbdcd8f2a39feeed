import { HUB_PHRASES } from './hub-phrases';
import { currentLanguage } from './language';

const BLANK = /\{(\w+)\}/g;

function patternOf(phrase: string): RegExp {
  const fill = (_: string, name: string): string =>
    `(?<${name}>${name === 'text' || name === 'rest' ? '.+' : '\\S+?'})`;
  return new RegExp(`^${phrase.replace(/[.()]/g, '\\$&').replace(BLANK, fill)}$`, 's');
}

const PATTERNS = HUB_PHRASES.map(([en, zh]) => ({ pattern: patternOf(en), zh }));

/** The first phrase that fits applies. Its blanks are carried over, and a `rest` is translated in its turn. */
export function inChinese(words: string): string {
  for (const { pattern, zh } of PATTERNS) {
    const match = pattern.exec(words);
    if (!match) continue;
    return zh.replace(BLANK, (_, name: string) => {
      const blank = match.groups?.[name] ?? '';
      return name === 'rest' ? inChinese(blank) : blank;
    });
  }
  return words;
}

/** The hub words things in English, for `team` as well. This gives its usual phrases in the person's language. */
export function hubWords(words: string): string {
  return currentLanguage() === 'zh' ? inChinese(words) : words;
}
