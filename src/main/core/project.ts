import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

export interface Project {
  /** The top of the checkout, with links resolved. */
  root: string;
  /** `.team`: the settings that the project commits. */
  teamDir: string;
  /** `.team/shared`: mirrors for people and agents to read. */
  sharedDir: string;
  /** Under the git directory, where `git clean` cannot reach: the database, journal and logs. */
  dataDir: string;
}

/** What a running hub leaves in `hub.json`. */
export interface HubAddress {
  url: string;
  pid: number;
  token: string;
}

function commonGitDir(root: string): string | undefined {
  const dotGit = join(root, '.git');
  const entry = statSync(dotGit, { throwIfNoEntry: false });
  // Git passes over a `.git` folder with no HEAD, such as an empty one that a sandbox has left.
  if (!entry?.isFile()) return entry && statSync(join(dotGit, 'HEAD'), { throwIfNoEntry: false }) && dotGit;
  const gitDir = resolve(root, readFileSync(dotGit, 'utf8').replace('gitdir:', '').trim());
  const pointer = join(gitDir, 'commondir');
  return statSync(pointer, { throwIfNoEntry: false }) ? resolve(gitDir, readFileSync(pointer, 'utf8').trim()) : gitDir;
}

/** Finds the repository around a folder as git does, but without starting git: `team` does this on every call. */
export function findProject(folder: string): Project | undefined {
  for (let root = realpathSync(folder); ; root = dirname(root)) {
    const gitDir = commonGitDir(root);
    if (gitDir) {
      const teamDir = join(root, '.team');
      return { root, teamDir, sharedDir: join(teamDir, 'shared'), dataDir: join(gitDir, 'bullpen') };
    }
    if (root === dirname(root)) return undefined;
  }
}

export function addressFile(project: Project): string {
  return join(project.dataDir, 'hub.json');
}

/** The address that the project's last hub left. That hub may have died since. */
export function readHubAddress(project: Project): HubAddress | undefined {
  try {
    return JSON.parse(readFileSync(addressFile(project), 'utf8')) as HubAddress;
  } catch {
    // No hub has run here, or it stopped cleanly.
    return undefined;
  }
}
