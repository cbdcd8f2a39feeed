import { zh as board } from '../board/locale';
import { zh as runs } from '../runs/locale';
import { zh as workflow } from '../workflow/locale';

/** What the hub says in English, and the same in Chinese. Each has the same `{blanks}`, or the Chinese fewer. */
export type Phrase = [en: string, zh: string];

type Translate = (words: string) => string;

interface Blank {
  pattern: string;
  /** Undefined means that the phrase does not fit after all. */
  fill(words: string, translate: Translate): string | undefined;
}

const STATES: Record<string, string> = { ...runs.runs.state, ...board.board.flag, ...board.board.status };
const STEPS: Record<string, string> = workflow.workflow.step;
const STATE = `(?:${Object.keys(STATES).join('|')})`;
const ID = `\\S*\\d(?: \\(${STATE}\\))?`;

function known(words: string, translate: Translate): string | undefined {
  const chinese = translate(words);
  return chinese === words ? undefined : chinese;
}

/** By a blank's name, less any digit. Any other name stands for one word, which stays. */
const BLANKS: Record<string, Blank> = {
  /** Any words, which stay as they are. */
  text: { pattern: '.*?', fill: (words) => words },
  /** Any words, translated if they are a phrase. */
  rest: { pattern: '.*?', fill: (words, translate) => translate(words) },
  /** Words that must be a phrase, so that a frame with no words of its own leaves people's text alone. */
  phrase: { pattern: '.+?', fill: known },
  sentence: { pattern: '.+?\\.', fill: known },
  /** A command's name, such as `task.create`. */
  api: { pattern: '[a-z]+\\.\\w+', fill: (word) => word },
  state: { pattern: STATE, fill: (word) => STATES[word] },
  step: { pattern: '\\S+?', fill: (word) => STEPS[word] ?? word },
  /** Such as `T2 (doing), T3 (todo)`. */
  ids: {
    pattern: `${ID}(?:, ${ID})*`,
    fill: (words) => words.replace(/ \((\w+)\)/g, (_, word: string) => `（${STATES[word]}）`),
  },
};
const WORD: Blank = { pattern: '\\S+?', fill: (word) => word };

export const BLANK = /\{(\w+)\}/g;

const blankOf = (name: string): Blank => BLANKS[name.replace(/\d$/, '')] ?? WORD;

/** Gives the function that puts words into this phrase's Chinese, if they fit its English. */
export function compile([en, zh]: Phrase): (words: string, translate: Translate) => string | undefined {
  const source = en
    .replace(/[.*+?^$()|[\]\\]/g, '\\$&')
    .replace(BLANK, (blank, name: string, at: number, all: string) =>
      all.indexOf(blank) < at ? `\\k<${name}>` : `(?<${name}>${blankOf(name).pattern})`,
    );
  const pattern = new RegExp(`^${source}$`, 's');
  return (words, translate) => {
    const match = pattern.exec(words);
    if (!match) return undefined;
    const filled = new Map(
      Object.entries(match.groups ?? {}).map(([name, part]) => [name, blankOf(name).fill(part, translate)]),
    );
    if ([...filled.values()].includes(undefined)) return undefined;
    return zh.replace(BLANK, (_, name: string) => filled.get(name) ?? '');
  };
}
