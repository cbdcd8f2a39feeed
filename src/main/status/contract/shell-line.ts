import { basename, isAbsolute, join } from 'node:path';

/** A simple command, and where it runs, from the folder in which its line starts. */
export interface Command {
  words: string[];
  folder: string;
}

/** What can be told of a shell line without running it. It catches a model's habits, not a determined disguise. */
export interface ShellLine {
  commands: Command[];
  /** The files that it plainly writes or removes, from the folder in which the line starts. */
  written: string[];
}

const TOKEN =
  /(?<redirect>[\d&]?>[>|&]?)|(?<end>[;&|\n()`]|\$\()|(?<word>(?:'[^']*'|"[^"]*"|\\.|\$(?!\()|[^\s;&|()`<>$])+)/gs;
const SHELLS = ['sh', 'bash', 'zsh', 'dash', 'eval'];
const CHANGES_EACH = ['tee', 'rm', 'mv', 'touch', 'truncate', 'unlink'];
const CHANGES_LAST = ['cp', 'install', 'ln'];
const MAX_NESTING = 4;
const MAX_PHRASE_WORDS = 32;

const unquote = (word: string): string => word.replace(/'([^']*)'|"([^"]*)"|\\(.)/gs, '$1$2$3');

function writtenBy([program = '', ...rest]: string[]): string[] {
  const [name, operands] = [basename(program), rest.filter((word) => !word.startsWith('-'))];
  const editsInPlace = (name === 'sed' || name === 'perl') && rest.some((word) => /^(-[a-zE]*i|--in-place)/.test(word));
  if (editsInPlace) return operands.slice(1);
  if (CHANGES_EACH.includes(name)) return operands;
  return CHANGES_LAST.includes(name) ? operands.slice(-1) : [];
}

/** A here-document's body is text for a file, and no command. */
function withoutHereDocuments(line: string): string {
  let mark: string | undefined;
  return line
    .split('\n')
    .filter((row) => {
      const isBody = mark !== undefined;
      if (!isBody) mark = /(?<!<)<<-?\s*['"]?(\w+)/.exec(row)?.[1];
      else if (row.trim() === mark) mark = undefined;
      return !isBody;
    })
    .join('\n');
}

export function readShellLine(line: string, nesting = 0): ShellLine {
  const all: { words: string[]; redirected: string[] }[] = [{ words: [], redirected: [] }];
  let redirect: string | undefined;
  for (const { groups = {} } of withoutHereDocuments(line).matchAll(TOKEN)) {
    if (groups.end) all.push({ words: [], redirected: [] });
    else if (groups.word && !redirect) all.at(-1)?.words.push(unquote(groups.word));
    else if (groups.word && !redirect?.endsWith('&')) all.at(-1)?.redirected.push(unquote(groups.word));
    redirect = groups.redirect;
  }
  let folder = '';
  const locate = (path: string): string => (isAbsolute(path) ? path : join(folder, path));
  const lines = all.map(({ words, redirected }): ShellLine => {
    const [program = '', flag = '', script] = words;
    const inner = program === 'eval' ? words.slice(1).join(' ') : /^-\w*c$/.test(flag) ? script : undefined;
    const opens = inner !== undefined && SHELLS.includes(basename(program)) && nesting < MAX_NESTING;
    const { commands, written } = opens
      ? readShellLine(inner, nesting + 1)
      : { commands: [{ words, folder: '' }], written: writtenBy(words) };
    if (program === 'cd') folder = locate(flag);
    return {
      commands: commands.map((one) => ({ ...one, folder: locate(one.folder) })),
      written: [...redirected, ...written].map(locate),
    };
  });
  return {
    commands: lines.flatMap(({ commands }) => commands).filter(({ words }) => words.length > 0),
    written: lines.flatMap(({ written }) => written).filter((path) => !path.startsWith('/dev/')),
  };
}

/** Words that run the command after them. */
const LAUNCHERS =
  /^(\w+=.*|-.*|\d+[smh]?|sudo|env|time|timeout|nohup|nice|xargs|command|exec|npx|bunx|pnpx|uvx|dlx|run|do|then|npm|pnpm|yarn|bun|uv|poetry|bundle|python3?|node|php)$/s;

/** Whether a command starts with a phrase such as `git log`. */
export function startsWith(words: readonly string[], phrase: string): boolean {
  return phrase.split(/\s+/).every((part, index) => (index ? words[index] : basename(words[0] ?? '')) === part);
}

/** A command without the options that git takes before its verb, as in `git -C app stash`. */
function withoutGitOptions([program = '', ...rest]: readonly string[]): string[] {
  const takesValue = (word = ''): boolean => /^(-[Cc]|--git-dir|--work-tree)$/.test(word);
  const verb = rest.findIndex((word, index) => !word.startsWith('-') && !takesValue(rest[index - 1]));
  return [program, ...rest.slice(basename(program) === 'git' ? Math.max(0, verb) : 0)];
}

/** Whether a command runs a phrase, also through `npx`, `sudo` and their like. */
export function runs(words: readonly string[], phrase: string): boolean {
  for (const [index, word] of words.entries()) {
    if (startsWith(withoutGitOptions(words.slice(index, index + MAX_PHRASE_WORDS)), phrase)) return true;
    if (!LAUNCHERS.test(word)) return false;
  }
  return false;
}
