import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';

export const appRoot = resolve(import.meta.dirname, '..');

/** A star team that starts no process. */
export const MANUAL_TEAM = `version: 1
topology: star
agents:
  MAIN: { role: coordinator, engine: manual }
  A: { role: frontend, engine: manual }
  B: { role: backend, engine: manual }
`;

/** An open team that starts no process. */
export const TRIO = `version: 1
agents:
  planner: { role: lead, engine: manual }
  scripter: { role: coder, engine: manual }
  verifier: { role: tester, engine: manual }
`;

/** A real git repository with these files committed, an empty HOME, and an environment that holds nothing of the machine's. */
export function makeRepo(files: Record<string, string>, name = 'project') {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'bullpen-')));
  const [root, home, bin] = [name, 'home', 'bin'].map((part) => join(scratch, part)) as [string, string, string];
  for (const folder of [root, home, bin]) mkdirSync(folder);
  const env: Record<string, string> = {
    HOME: home,
    PATH: [bin, dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter),
    LANG: 'C.UTF-8',
    // A CLI that came with the machine must never start, so each is looked for where a test has to put it.
    ...Object.fromEntries(
      ['claude', 'codex', 'gemini', 'opencode'].map((cli) => [`${cli.toUpperCase()}_PATH`, join(bin, cli)]),
    ),
  };
  const git = (...args: string[]) => execFileSync('git', args, { cwd: root, env, encoding: 'utf8' }).trimEnd();
  const write = (path: string, text: string | Buffer) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  writeFileSync(join(home, '.gitconfig'), '[user]\nname = Test\nemail = test@example.invalid\n');
  git('init', '-q', '-b', 'main');
  for (const [path, text] of Object.entries(files)) write(path, text);
  git('add', '-A');
  git('commit', '-q', '--allow-empty', '-m', 'Start');
  return {
    scratch,
    root,
    home,
    bin,
    env,
    git,
    write,
    read: (path: string) => readFileSync(join(root, path), 'utf8'),
    remove: () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }),
  };
}

export type Repo = ReturnType<typeof makeRepo>;
