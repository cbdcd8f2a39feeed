import { mkdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Life } from './life';
import { noteKeys } from './log';
import type { Project } from './project';
import { writeWhole } from './write-whole';

export type Env = Record<string, string>;

/** What npm, Electron, the launcher or an outer team set for Bullpen's own process. */
const NOT_INHERITED = /^(npm_|TEAM_|BULLPEN_|ELECTRON_|INIT_CWD$|NODE$)/;

export interface Environment {
  /** The person's own environment, with no token. */
  readonly person: Readonly<Env>;
  /** The script behind `team`, and the runtime to give it to, for hooks and MCP entries. */
  readonly team: { runtime: string; script: string; shim: string };
  /** The environment for a process that the hub starts: it finds `team`, and is never taken for the person. */
  withToken(token: string): Env;
}

/** Quotes one word for a POSIX shell. */
export function shellQuote(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

const binDirOf = (project: Project): string => join(project.dataDir, 'bin');

/** Puts a command on the PATH of all that the hub starts. It runs Bullpen's own runtime as Node, with these arguments first. */
export function writeShim(project: Project, name: string, args: string[]): string {
  mkdirSync(binDirOf(project), { recursive: true, mode: 0o700 });
  const [path, words] = [join(binDirOf(project), name), [process.execPath, ...args]];
  const posix = `#!/bin/sh\nunset NODE_OPTIONS NODE_EXTRA_CA_CERTS\nELECTRON_RUN_AS_NODE=1 exec ${words.map(shellQuote).join(' ')} "$@"\n`;
  writeWhole(path, posix, { mode: 0o755 });
  if (process.platform !== 'win32') return path;
  const batch = `@setlocal\r\n@set NODE_OPTIONS=\r\n@set ELECTRON_RUN_AS_NODE=1\r\n@"${words.join('" "')}" %*\r\n`;
  writeWhole(`${path}.cmd`, batch);
  return `${path}.cmd`;
}

export function createEnvironment(
  project: Project,
  life: Life,
  appRoot: string,
  source: NodeJS.ProcessEnv,
): Environment {
  noteKeys(source);
  const person: Env = {};
  for (const [key, value] of Object.entries(source)) {
    // Windows spells it `Path`, and a second spelling beside it would be ignored.
    if (value !== undefined && !NOT_INHERITED.test(key)) person[/^path$/i.test(key) ? 'PATH' : key] = value;
  }
  const binDir = binDirOf(project);
  const script = join(appRoot, 'bin', 'team.cjs');
  return {
    person,
    // The shim is written at each start, since the app may have moved.
    team: { runtime: process.execPath, script, shim: writeShim(project, 'team', [script]) },
    withToken: (token) => ({
      ...person,
      PATH: person.PATH ? `${binDir}${delimiter}${person.PATH}` : binDir,
      TEAM_TOKEN: token,
      TEAM_URL: life.url,
      TEAM_PROJECT: project.root,
    }),
  };
}
