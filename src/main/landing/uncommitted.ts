import { join } from 'node:path';
import { entryAt, stampOf } from '../core/stamp';
import type { Change } from '../git/scanner';
import { fixedPart, isCovered } from './claims';
import type { Parts } from './parts';

/** File times come from a coarser clock than ours. */
const TIME_SLACK_MS = 50;

/** What is uncommitted in the project's own folder. It remembers its last look at the whole, to spare runs of git. */
export class Uncommitted {
  /** The files that the last look at the whole could not store. */
  tooLarge: string[] = [];
  private last: { at: number; gitStamp: string; changes: Change[] } = { at: 0, gitStamp: '', changes: [] };
  private gitDir = '';

  constructor(private readonly parts: Pick<Parts, 'git' | 'project'>) {}

  async all(): Promise<Change[]> {
    this.gitDir ||= await this.parts.git.run(['rev-parse', '--absolute-git-dir']);
    const at = Date.now() - TIME_SLACK_MS;
    const gitStamp = this.gitStamp();
    const { changes, tooLarge } = await this.parts.git.scan(null);
    this.last = { at, gitStamp, changes };
    this.tooLarge = tooLarge;
    return changes;
  }

  async under(patterns: readonly string[]): Promise<Change[]> {
    return this.knownUnder(patterns) ?? (await this.parts.git.scanUnder(patterns.map(fixedPart))).changes;
  }

  /** Undefined unless each pattern names what does not exist, or a file that is untouched since the last look. */
  knownUnder(patterns: readonly string[]): Change[] | undefined {
    const present: string[] = [];
    for (const pattern of patterns) {
      const stats = entryAt(join(this.parts.project.root, fixedPart(pattern)));
      if (!stats) continue;
      if (!stats.isFile() || stats.ctimeMs >= this.last.at) return undefined;
      present.push(pattern);
    }
    if (present.length > 0 && this.gitStamp() !== this.last.gitStamp) return undefined;
    return this.last.changes.filter(({ path }) => isCovered({ patterns: present }, path));
  }

  /** A reset makes files uncommitted without touching them. Like any move of HEAD, it takes a lock in this folder. */
  private gitStamp(): string {
    return stampOf(entryAt(this.gitDir));
  }
}
