import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import pty from 'node-pty';
import { connectMcp } from '../../test/mcp';
import { teamIn, teamScript } from '../../test/team';
import type { Busy } from '../support/busy';
import { clientOf } from '../support/client';
import type { Add } from '../support/growth';
import { timed, timedOutput } from '../support/measure';
import { timeNode } from '../support/process';

const CLEAR_SCREEN = '\x1b[2J';

/** A copy of the project's files, with no repository and no team. */
function plainCopy({ repo }: Busy, name: string): string {
  const path = join(repo.scratch, name);
  cpSync(join(repo.root, 'src'), join(path, 'src'), { recursive: true });
  return path;
}

/** What Welcome asks for, from a plain folder to a running team. */
export async function welcome(side: Busy, round: string, add: Add): Promise<void> {
  const path = plainCopy(side, `welcome-${round}`);
  const began = performance.now();
  const app = spawn(process.execPath, [teamScript, 'app', '--headless', '--port=0', '--json'], {
    env: { ...side.repo.env, TMPDIR: side.repo.scratch },
  });
  try {
    const { url, link } = JSON.parse(await once(app.stdout, 'data').then(String));
    add('team app', performance.now() - began);
    const { token } = await clientOf({ url, token: '' })('/signin', { code: link.split('#code=')[1] });
    const step = async (command: string, input?: object) => {
      const { ms, output } = await timedOutput(() => clientOf({ url, token })(command, input));
      add(command, ms);
      return output;
    };
    await step('lobby.get');
    await step('lobby.complete', { path: join(path, 'src/part') });
    await step('lobby.git_init', { path });
    const { template, templates } = (await step('lobby.inspect', { path })).proposal;
    const { agents } = templates.find(({ name }: any) => name === template);
    const engines = Object.fromEntries(agents.map(({ name }: any) => [name, 'manual']));
    await step('lobby.init', { path, template, engines });
    await step('lobby.open', { path });
    await step('lobby.forget', { path });
    await step('lobby.demo');
  } finally {
    app.kill();
    await once(app, 'exit');
    rmSync(path, { recursive: true });
  }
}

/** Until a shell's screen has been drawn. */
async function timeAttach({ repo, call }: Busy): Promise<number> {
  const { terminal } = await call('terminal.open_shell');
  const began = performance.now();
  const attached = pty.spawn(process.execPath, [teamScript, 'attach', terminal], { cwd: repo.root, env: repo.env });
  const ended = new Promise((resolve) => attached.onExit(resolve));
  await new Promise((resolve, reject) => {
    attached.onData((text) => text.includes(CLEAR_SCREEN) && resolve(text));
    attached.onExit(() => reject(new Error('team attach ended before it drew.')));
  });
  const ms = performance.now() - began;
  await call('terminal.close_shell', { terminal });
  await ended;
  return ms;
}

/** The commands that `team` carries out itself. The hub runs before and after. */
export async function startAndStop(side: Busy, round: string, add: Add): Promise<void> {
  const { repo, team } = side;
  const run = (name: string, flags: string[] = [], place = repo) =>
    add(`team ${name}`, timeNode(place, [teamScript, ...name.split(' '), ...flags], place.env).ms);
  run('doctor');
  run('state edit', [], { ...repo, env: { ...repo.env, EDITOR: `sed -i s/value/${round}/` } });
  add('team mcp', await timed(async () => (await connectMcp(repo, team.address()!.token, 'stdio')).client.close()));
  add('team attach', await timeAttach(side));
  const flags = ['--headless', '--detach', '--port=0', '--json'];
  const demo = timeNode(repo, [teamScript, 'demo', ...flags], { ...repo.env, TMPDIR: repo.scratch });
  add('team demo', demo.ms);
  await teamIn({ ...repo, root: JSON.parse(demo.stdout).root }).down();
  const port = `--port=${new URL(team.address()!.url).port}`;
  run('down');
  run('restore-backup');
  run('up', ['--headless', '--detach', port]);

  const root = plainCopy(side, `init-${round}`);
  repo.git('init', '--quiet', root);
  run('init', ['--engine=manual'], { ...repo, root });
  rmSync(root, { recursive: true });
}
