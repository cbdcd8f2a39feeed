import { join, split } from 'shlex';
import type { TeamConfig } from '../../shared/config/team';

/** How one kind of value reads as text, and back. Text that makes no sense goes to the hub, which says why. */
interface Kind {
  show(value: never): string;
  read(text: string): unknown;
  /** What an empty field stands for. By default the setting is removed. */
  empty?: unknown;
}

const linesOf = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || []);

function wordsOf(text: string): string[] | string {
  try {
    return split(text);
  } catch {
    // A quote is left open.
    return text;
  }
}

const plain: Kind = { show: String, read: String };

const number: Kind = {
  show: (value: number | false) => (value === false ? '' : value.toLocaleString('en', { maximumFractionDigits: 20 })),
  read: (text) => (/^(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?$/.test(text) ? Number(text.replaceAll(',', '')) : text),
};

const KINDS = {
  text: plain,
  code: plain,
  prose: plain,
  choice: plain,
  number,
  cap: { show: number.show, read: (text) => (text === 'false' ? false : number.read(text)), empty: false },
  words: { show: join, read: wordsOf },
  keywords: { show: (items: string[]) => items.join(', '), read: (text) => linesOf(text.replace(/[,，、]/g, '\n')) },
  lines: { show: (items: string[]) => items.join('\n'), read: linesOf, empty: [] },
  pairs: {
    show: (pairs: object) =>
      Object.entries(pairs)
        .map((pair) => pair.join(': '))
        .join('\n'),
    read: (text) => Object.fromEntries(linesOf(text).map((line) => line.split(/\s*[:：]\s*(.*)/, 2))),
  },
} satisfies Record<string, Kind>;

export type Draft = Record<string, string>;

export interface Setting {
  /** Its dotted path, in team.yaml or in an entry. */
  key: string;
  kind: keyof typeof KINDS;
  required?: boolean;
  example?: string;
  /** The string that says what it means when it is not set. */
  unset?: string;
  /** What a new entry starts with. */
  initial?: string;
  options?(config: TeamConfig): readonly string[];
  /** Whether it means anything beside an entry's other fields. */
  applies?(draft: Draft): boolean;
  /** Fields that a change of this one empties. */
  resets?: string[];
}

function valueAt(root: unknown, key: string): unknown {
  return key.split('.').reduce((value, part) => (value as Record<string, unknown> | undefined)?.[part], root);
}

export function textAt(root: unknown, { key, kind }: Setting): string {
  const value = valueAt(root, key);
  return value === undefined ? '' : KINDS[kind].show(value as never);
}

export function valueOfText({ kind }: Setting, text: string): unknown {
  const { read, empty }: Kind = KINDS[kind];
  return text.trim() === '' ? empty : read(text.trim());
}
