import { basename, resolve, sep } from 'node:path';
import type { RunGit } from '../../git/run-git';
import type { Command } from '../../status/contract/shell-line';
import { nearestWith, pick, workspaceOver } from './workspaces';

/** How a word moves an install: to the folder after it, to the workspace's member after it, to all, or to its root. */
type Aim = 'folder' | 'member' | 'all' | 'root';

interface Manager {
  /** Those that change what a project depends on. */
  verbs: RegExp;
  manifest: string;
  lockfile: string;
  aims?: Partial<Record<Aim, string[]>>;
}

const VERBS = /^(add|remove)$/;
const JS = { verbs: /^(install|i|add|uninstall|un|remove|rm|update|up|upgrade)$/, manifest: 'package.json' };

const MANAGERS = new Map<string, Manager>(
  Object.entries({
    npm: {
      ...JS,
      lockfile: 'package-lock.json',
      aims: { folder: ['--prefix', '-C'], member: ['--workspace', '-w'], all: ['--workspaces', '--ws', '-ws'] },
    },
    pnpm: {
      ...JS,
      lockfile: 'pnpm-lock.yaml',
      aims: {
        folder: ['--dir', '--prefix', '-C'],
        member: ['--filter', '-F'],
        all: ['--recursive', '-r'],
        root: ['--workspace-root', '-w'],
      },
    },
    yarn: { ...JS, lockfile: 'yarn.lock', aims: { folder: ['--cwd'], member: ['workspace'] } },
    bun: { ...JS, lockfile: 'bun.lock', aims: { folder: ['--cwd'] } },
    cargo: { verbs: VERBS, manifest: 'Cargo.toml', lockfile: 'Cargo.lock' },
    uv: { verbs: VERBS, manifest: 'pyproject.toml', lockfile: 'uv.lock' },
    poetry: { verbs: VERBS, manifest: 'pyproject.toml', lockfile: 'poetry.lock' },
    bundle: { verbs: VERBS, manifest: 'Gemfile', lockfile: 'Gemfile.lock' },
    composer: { verbs: /^(require|remove)$/, manifest: 'composer.json', lockfile: 'composer.lock' },
    go: { verbs: /^get$/, manifest: 'go.mod', lockfile: 'go.sum' },
  }),
);

function readArguments(given: readonly string[], aims: Manager['aims'] = {}): Record<Aim | 'operands', string[]> {
  const read: Record<Aim | 'operands', string[]> = { folder: [], member: [], all: [], root: [], operands: [] };
  const words = [...given];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [name = '', value] = word.split(/=(.*)/);
    const aim = (Object.keys(aims) as Aim[]).find((one) => aims[one]?.includes(name));
    if (aim === 'folder' || aim === 'member') read[aim].push(value ?? words.shift() ?? '');
    else if (aim || !word.startsWith('-')) read[aim ?? 'operands'].push(word);
  }
  return read;
}

/** The files that a command such as `npm install left-pad` rewrites. With no package named it only sets up. */
export async function manifestsChangedBy(
  run: RunGit,
  top: string,
  cwd: string,
  { words, folder }: Command,
): Promise<string[]> {
  const [program, rest] = [basename(words[0] ?? ''), words.slice(1)];
  const manager = MANAGERS.get(program);
  if (!manager || rest.some((word) => /^(-g|--global|--no-save|--dry-run)$/.test(word))) return [];
  const { verbs, manifest, lockfile, aims } = manager;
  const { operands, member, all, root, ...aimed } = readArguments(rest, aims);
  const places = [folder, ...aimed.folder.slice(-1)];
  if (!verbs.test(operands[0] ?? '') || !operands[1] || places.some((place) => /[$*]|^~/.test(place))) return [];

  const start = resolve(cwd, ...places);
  if (!(start + sep).startsWith(top + sep)) return [];
  // npm takes its prefix for the whole project, and looks no further up.
  const limit = program === 'npm' && aimed.folder.length > 0 ? start : top;
  const own = nearestWith(manifest, start, limit) ?? start;
  if (!aims) return [resolve(own, manifest), resolve(nearestWith(lockfile, own, top) ?? own, lockfile)];

  const workspace = await workspaceOver(run, own, limit, program === 'pnpm');
  const selectors = member.length === 0 && all.length > 0 ? ['**'] : member;
  const picked = selectors.flatMap((selector) => pick(workspace, selector, start));
  const folders = new Set([...picked, ...(root.length > 0 ? [workspace.root] : selectors.length > 0 ? [] : [own])]);
  return [...[...folders].map((one) => resolve(one, manifest)), resolve(workspace.root, lockfile)];
}
