import { resolve } from 'node:path';

const TOKEN = /(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s'"\\;|&<>()])+|>[>|]?|[;|&()\n<]/g;
/** The `2` of `2>file`, and all of `2>&1`. */
const DESCRIPTORS = /\d?>&[\d-]|(?<=\s)\d(?=>)/g;
const SEPARATORS = [';', '|', '&', '(', ')', '\n'];
const CHANGES_ALL = ['tee', 'rm', 'mv', 'touch', 'truncate', 'unlink'];
const CHANGES_LAST = ['cp', 'install', 'ln'];
const CHANGES_IN_PLACE = ['sed', 'perl'];

const unquoted = (word: string): string => word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, '$1$2$3');

/** The line without the text of its here-documents, which is data. */
function withoutDocuments(line: string): string {
  let closer: string | undefined;
  return line
    .split('\n')
    .filter((row) => {
      const inside = closer !== undefined;
      if (!inside) closer = /(?<!<)<<-?\s*['"]?(\w+)/.exec(row)?.[1];
      else if (row.trim() === closer) closer = undefined;
      return !inside;
    })
    .join('\n');
}

function changedBy([program = '', ...args]: string[]): string[] {
  const operands = args.filter((arg) => arg && !arg.startsWith('-'));
  if (CHANGES_ALL.includes(program)) return operands;
  if (CHANGES_LAST.includes(program)) return operands.slice(-1);
  const inPlace = CHANGES_IN_PLACE.includes(program) && args.some((arg) => /^(-[a-zA-Z]*i|--in-place)/.test(arg));
  return inPlace ? operands.slice(1) : [];
}

/**
 * The files that a shell line plainly writes: by redirection, or with the usual file commands. It catches a model
 * that retries a denied edit the obvious way. What a script or a variable writes is for checkpoints to find.
 */
export function shellWrites(line: string, cwd: string): string[] {
  const paths: string[] = [];
  let [folder, previous] = [cwd, ''];
  let words: string[] = [];
  const add = (names: string[]): void => {
    for (const name of names) if (!/[$`*]|^~/.test(name)) paths.push(resolve(folder, name));
  };
  for (const token of [...(withoutDocuments(line).replace(DESCRIPTORS, '').match(TOKEN) ?? []), ';']) {
    if (SEPARATORS.includes(token)) {
      if (words[0] === 'cd') folder = resolve(folder, words[1] ?? '.');
      add(changedBy(words));
      words = [];
    } else if (previous.startsWith('>')) add([unquoted(token)]);
    else if (previous !== '<' && !/^[<>]/.test(token)) words.push(unquoted(token));
    previous = token;
  }
  return paths;
}
