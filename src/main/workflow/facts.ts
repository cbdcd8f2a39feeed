import { existsSync } from 'node:fs';
import { extname, join } from 'node:path';
import { Refusal } from '../../shared/refusal';
import { oneLine } from '../../shared/text';
import { fields } from '../git/run-git';
import { isManifest } from '../locks/patterns';
import type { Parts } from './parts';

const MOST_LISTED = 15;
const MOST_KEYWORDS = 12;
const NO_MATCH = 1;
const NO_COMMIT_YET = 128;
const FILLER =
  /^(the|and|for|with|that|this|from|into|add|new|can|should|when|make|let|use|all|feature|添加|增加|功能|支持|一个)$/;

function keywordsOf(text: string): string[] {
  const words = [...new Intl.Segmenter('zh', { granularity: 'word' }).segment(text.toLowerCase())]
    .filter(({ segment, isWordLike }) => isWordLike && segment.length >= (/\p{Script=Han}/u.test(segment) ? 2 : 3))
    .map(({ segment }) => segment);
  return [...new Set(words)].filter((word) => !FILLER.test(word)).slice(0, MOST_KEYWORDS);
}

/** The most frequent names, each with its count. */
function ranked(counts: Iterable<[string, number]>): string[] {
  return [...counts].sort((a, b) => b[1] - a[1]).map(([name, count]) => `${name} (${count})`);
}

function tally(names: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const name of names) if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  return ranked(counts);
}

/** What can be known of the repository without thinking, so that the coordinator need not spend turns on it. */
export async function gatherFacts(parts: Parts, text: string, path: string | undefined, cwd?: string): Promise<string> {
  const { git, locks, project, config } = parts;
  const folder = path === undefined ? '' : locks.inProject(path, cwd);
  if (folder === undefined) throw new Refusal('forbidden', `"${path}" is outside the project, ${project.root}.`);
  if (!existsSync(join(project.root, folder))) throw new Refusal('not_found', `There is no "${path}" to look at.`);
  const scope = ['--', `:(literal)${folder || '.'}`, ':(exclude).team'];
  const keywords = keywordsOf(text);
  const search = ['grep', '-cIiFz', '--untracked', ...keywords.flatMap((word) => ['-e', word]), ...scope];
  const [listed, commits, changed, matches] = await Promise.all([
    git.run(['ls-files', '-z', '--cached', '--others', '--exclude-standard', ...scope]),
    git.run(['log', '-5', '--format=%h %s', ...scope], { expect: [NO_COMMIT_YET] }),
    git.changedPaths(null),
    keywords.length > 0 ? git.run(search, { expect: [NO_MATCH] }) : '',
  ]);
  const files = fields(listed);
  const depth = folder ? folder.split('/').length + 2 : 2;
  const mentions = [...matches.matchAll(/([^\0\n]+)\0(\d+)/g)].map(([, file = '', lines]): [string, number] => [
    file,
    Number(lines),
  ]);
  const facts = {
    'Kinds of file': tally(files.map((file) => extname(file))),
    Folders: tally(files.map((file) => file.split('/').slice(0, -1).slice(0, depth).join('/'))),
    Manifests: files.filter(isManifest),
    Checks: Object.entries(config.current.checks).map(([name, { run }]) => `${name}: ${run}`),
    [`Lines that mention ${keywords.join(', ')}`]: ranked(mentions),
    Uncommitted: changed.filter((file) => !file.startsWith('.team/')),
    'Latest commits': commits.split('\n').filter(Boolean),
  };
  const lines = Object.entries(facts)
    .filter(([, items]) => items.length > 0)
    .map(([name, items]) => {
      const shown = items.slice(0, MOST_LISTED).map((item) => oneLine(item, 200));
      return `- ${name}: ${shown.join('; ')}${items.length > MOST_LISTED ? '; …' : ''}`;
    });
  return [`- Files in ${folder || 'the project'}: ${files.length}`, ...lines].join('\n');
}
