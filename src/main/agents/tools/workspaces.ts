import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { parse } from 'yaml';
import { fields, type RunGit } from '../../git/run-git';
import { covers } from '../../locks/patterns';

interface Member {
  folder: string;
  name: string;
}

/** JavaScript packages that share one lockfile. A package on its own is one with no members. */
interface Workspace {
  root: string;
  members: Member[];
}

interface Declared {
  name?: string;
  workspaces?: string[] | { packages?: string[] };
  packages?: string[];
}

function foldersUpTo(folder: string, top: string): string[] {
  return folder.startsWith(top + sep) ? [folder, ...foldersUpTo(dirname(folder), top)] : [folder];
}

export function nearestWith(file: string, folder: string, top: string): string | undefined {
  return foldersUpTo(folder, top).find((one) => existsSync(join(one, file)));
}

/** A file that is missing or broken declares nothing. The package manager will say what is wrong with it. */
function declaredIn(path: string): Promise<Declared> {
  return readFile(path, 'utf8')
    .then((text) => (path.endsWith('.json') ? JSON.parse(text.trimStart()) : parse(text)) ?? {})
    .catch(() => ({}));
}

async function membersOf(run: RunGit, root: string, patterns: readonly string[]): Promise<Member[]> {
  const paths = patterns.map(
    (one) => `${one.replace(/^!?/, (not) => (not ? ':(exclude,glob)' : ':(glob)'))}/package.json`,
  );
  const listed = await run(['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', ...paths], {
    cwd: root,
    // A pattern may lead out of the repository.
    expect: [128],
  });
  const files = fields(listed).map((file) => join(root, file));
  return Promise.all(
    files.map(async (file) => ({ folder: dirname(file), name: String((await declaredIn(file)).name) })),
  );
}

/** pnpm gives a workspace's lockfile to every package under its root, where the others give it to members alone. */
export async function workspaceOver(run: RunGit, folder: string, top: string, isPnpm: boolean): Promise<Workspace> {
  for (const root of foldersUpTo(folder, top)) {
    const { packages, workspaces } = await declaredIn(join(root, isPnpm ? 'pnpm-workspace.yaml' : 'package.json'));
    const patterns = [packages, workspaces, Object(workspaces).packages].find(Array.isArray);
    if (!patterns?.length) continue;
    const members = await membersOf(run, root, patterns.map(String));
    if (isPnpm || root === folder || members.some((member) => member.folder === folder)) return { root, members };
  }
  return { root: folder, members: [] };
}

/** The members that a name, a path or a glob of either selects. A selector that follows dependencies may mean any. */
export function pick({ members }: Workspace, selector: string, cwd: string): string[] {
  const under = resolve(cwd, selector.replace(/^\{(.*)\}$/, '$1'), '**');
  const isPicked = ({ folder, name }: Member): boolean =>
    /\.\.\.|^!|\[/.test(selector) ||
    [name, basename(name)].some((one) => covers(selector, one)) ||
    covers(under, join(folder, 'package.json'));
  return members.filter(isPicked).map(({ folder }) => folder);
}
