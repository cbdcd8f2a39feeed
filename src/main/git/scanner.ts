import { lstat } from 'node:fs/promises';
import { join } from 'node:path';
import { stampOf } from '../core/stamp';
import { fields, joined, PATHS_AT_ONCE, type RunGit } from './run-git';
import { type Trees, type Version, versionOf } from './trees';

/** A path whose file or index entry differs from the commit. */
export interface Change {
  path: string;
  committed: Version;
  staged: Version;
  working: Version;
}

export interface Scan {
  /** The commit that the changes are measured from; null before the first. */
  base: string | null;
  /** The branch that is checked out; null when HEAD is detached. */
  branch: string | null;
  changes: Change[];
  /** Changed files that are too large to be stored. */
  tooLarge: string[];
}

export const MAX_FILE_BYTES: number = 100 * 1024 * 1024;
/** Few enough that their callbacks never hold the event loop for long. */
const STATS_AT_ONCE = 32;
const MIRRORS = '.team/shared/';
const STATUS = ['status', '--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames', '-uall'];

type Listed = Omit<Change, 'working'>;

function parseRecord(record: string): Listed {
  const words = record.split(' ');
  const pathFrom = (index: number): string => words.slice(index).join(' ');
  if (words[0] === '?') return { path: pathFrom(1), committed: null, staged: null };
  if (words[0] === '1') {
    return { path: pathFrom(8), committed: versionOf(words[3], words[6]), staged: versionOf(words[4], words[7]) };
  }
  const ours = versionOf(words[4], words[8]);
  return { path: pathFrom(10), committed: ours, staged: ours };
}

/** Finds what is uncommitted in a checkout and stores its contents as git objects. An untouched file is read once. */
export class Scanner {
  private readonly known = new Map<string, Map<string, { stamp: string; version: Version }>>();

  constructor(
    private readonly run: RunGit,
    private readonly trees: Trees,
  ) {}

  /** With `under`, it need look no further than those files and folders. */
  async scan(dir: string, under?: readonly string[]): Promise<Scan> {
    const only = under && under.length <= PATHS_AT_ONCE && !under.includes('') ? under : [];
    const args = [...STATUS, '--ignore-submodules=all', '--', ...only.map((path) => `:(literal)${path}`)];
    const records = fields(await this.run(args, { cwd: dir }));
    const header = (name: string, none: string): string | null => {
      const value = records.find((record) => record.startsWith(`# ${name} `))?.slice(name.length + 3);
      return value === undefined || value === none ? null : value;
    };
    const listed = new Map<string, Listed>();
    for (const record of records) {
      if (record.startsWith('#')) continue;
      const entry = parseRecord(record);
      // A path that ends in a slash is a repository of its own. One removed only from the index is listed twice.
      const skipped = entry.path.endsWith('/') || entry.path.startsWith(MIRRORS) || listed.has(entry.path);
      if (!skipped) listed.set(entry.path, entry);
    }
    const found = await this.read(dir, [...listed.values()], only.length === 0);
    return { base: header('branch.oid', '(initial)'), branch: header('branch.head', '(detached)'), ...found };
  }

  private async read(dir: string, listed: Listed[], isAll: boolean): Promise<Pick<Scan, 'changes' | 'tooLarge'>> {
    const earlier = this.known.get(dir);
    const now = new Map<string, { stamp: string; version: Version }>();
    const unread = new Map<string, Version>();
    const tooLarge: string[] = [];
    const look = async ({ path, staged }: Listed): Promise<void> => {
      const stats = await lstat(join(dir, path)).catch(() => undefined);
      if (!stats || stats.isDirectory()) return void now.set(path, { stamp: '', version: null });
      if (stats.size > MAX_FILE_BYTES) return void tooLarge.push(path);
      const stamp = stampOf(stats);
      const seen = earlier?.get(path);
      now.set(path, seen?.stamp === stamp ? seen : { stamp, version: null });
      if (seen?.stamp !== stamp) unread.set(path, staged);
    };
    for (let i = 0; i < listed.length; i += STATS_AT_ONCE) {
      await Promise.all(listed.slice(i, i + STATS_AT_ONCE).map(look));
    }
    for (const [path, version] of await this.store(dir, unread)) {
      const entry = now.get(path);
      if (entry) entry.version = version;
    }
    if (isAll || !earlier) this.known.set(dir, now);
    else for (const [path, entry] of now) earlier.set(path, entry);
    const changes = listed.flatMap((entry) => {
      const found = now.get(entry.path);
      return found ? [{ ...entry, working: found.version }] : [];
    });
    return { changes, tooLarge };
  }

  /** Goes through an index that starts from the staged versions, so modes and line endings come out as in `git add`. */
  private async store(dir: string, staged: Map<string, Version>): Promise<[string, Version][]> {
    if (staged.size === 0) return [];
    return this.trees.withIndex(async (env) => {
      const where = { cwd: dir, env };
      await this.trees.stage(new Map([...staged].filter(([, version]) => version)), where);
      const add = ['-c', 'core.safecrlf=false', 'update-index', '--add', '--remove', '--replace', '-z', '--stdin'];
      await this.run(add, { ...where, input: joined([...staged.keys()]) });
      return fields(await this.run(['ls-files', '--stage', '-z'], where)).map((line) => {
        const tab = line.indexOf('\t');
        return [line.slice(tab + 1), versionOf(...line.slice(0, tab).split(' ', 2))];
      });
    });
  }
}

export function workingVersions(changes: readonly Change[]): Map<string, Version> {
  return new Map(changes.map(({ path, working }) => [path, working]));
}
