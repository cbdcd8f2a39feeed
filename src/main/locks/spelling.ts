import { existsSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { Refusal } from '../../shared/refusal';
import { entryAt } from '../core/stamp';
import { isGlob } from './patterns';

const MAX_LINKS = 40;
/** A name's end, and then a full-width comma or a semicolon. Or a path, a space, and a path in the same folder. */
const SEVERAL = /(\.[a-z]\w{0,4}|\*)[，、；;]|^([^/ ]+\/)\S* \2/i;

/** The path with its links resolved, also where it, or a link's target, does not exist yet. */
function real(path: string, linksLeft = MAX_LINKS): string {
  if (existsSync(path)) return realpathSync.native(path);
  if (path === dirname(path)) return path;
  const resolved = join(real(dirname(path), linksLeft), basename(path));
  const follows = linksLeft > 0 && entryAt(resolved)?.isSymbolicLink();
  return follows ? real(resolve(dirname(resolved), readlinkSync(resolved)), linksLeft - 1) : resolved;
}

/** A name that nothing has yet is taken for a folder unless it looks like a file's. */
function isFolder(path: string): boolean {
  return existsSync(path) ? statSync(path).isDirectory() : !/\.|file$|^[A-Z]{4,}$/.test(basename(path));
}

/** Gives every spelling of a file the same pattern, from the root of whichever checkout it is in. */
export class Spelling {
  private checkouts: string[];

  constructor(private readonly root: string) {
    this.checkouts = [root];
  }

  addCheckout(dir: string): void {
    // A worktree may lie inside the root, so the longest comes first.
    this.checkouts = [...new Set([...this.checkouts, real(dir)])].sort((a, b) => b.length - a.length);
  }

  /** A file's path from the root, or undefined if it is outside the project. */
  inProject(path: string, cwd = this.root): string | undefined {
    const target = real(resolve(cwd, path));
    for (const checkout of this.checkouts) {
      const inside = relative(checkout, target);
      if (inside.split(sep)[0] !== '..' && !isAbsolute(inside)) return inside.split(sep).join('/').normalize('NFC');
    }
    return undefined;
  }

  normalize(pattern: string, cwd = this.root): string {
    if (/\p{Cc}/u.test(pattern)) throw new Refusal('invalid', 'A file pattern cannot hold control characters.');
    const segments = pattern.trim().split(/[\\/]/);
    const wild = segments.findIndex(isGlob);
    const fixed = wild < 0 ? segments.join('/') : [...segments.slice(0, wild), '.'].join('/');
    const rest = wild < 0 ? [] : segments.slice(wild).filter((segment) => segment !== '' && segment !== '.');
    if (rest.includes('..'))
      throw new Refusal('invalid', `"${pattern}" has ".." after a wildcard. Name the folder itself.`);
    const base = this.inProject(fixed, cwd);
    if (base === undefined)
      throw new Refusal('forbidden', `"${pattern}" is outside the project. Name files under ${this.root}.`);
    if (SEVERAL.test(pattern) && !existsSync(resolve(cwd, pattern)))
      throw new Refusal('invalid', `"${pattern}" looks like several files. Put a plain comma between them.`);
    const folder = segments.at(-1) === '' || (wild < 0 && isFolder(resolve(cwd, fixed)));
    return [base, ...rest, folder && rest.at(-1) !== '**' ? '**' : ''].filter(Boolean).join('/');
  }
}
