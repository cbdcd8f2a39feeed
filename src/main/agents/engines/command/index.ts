import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Driver, Engine, Host, Screen } from '../engine';

/** Output is judged at most this often. */
const LOOK_MS = 50;

/** Only the last line counts, so neither an old prompt nor old spinner text misleads. */
async function showsPrompt(terminal: Screen, ready: RegExp): Promise<boolean> {
  const line = (await terminal.screen()).split('\n').at(-1) ?? '';
  return [line, line.trimEnd(), `${line.trimEnd()} `].some((spelling) => ready.test(spelling));
}

function watchPrompt(ready: RegExp, host: Host): Pick<Driver, 'attach' | 'atPrompt'> {
  let terminal: Screen;
  let started = false;
  let due = false;
  const look = async (): Promise<void> => {
    due = false;
    if (host.ended.aborted) return;
    if (await showsPrompt(terminal, ready)) {
      started = true;
      host.turnEnded({});
    } else if (started && !host.drafting) host.working();
  };
  return {
    attach(opened) {
      terminal = opened;
      terminal.onOutput(() => {
        if (!due) setTimeout(look, LOOK_MS);
        due = true;
      });
    },
    atPrompt: () => showsPrompt(terminal, ready),
  };
}

/** Any program in a terminal. All that is known of it is what its screen shows. */
export const engine: Engine = {
  name: 'command',
  label: 'Command',
  enforces: [],
  async start({ agent, program, dir, prompt }, host) {
    const promptFile = join(dir, 'prompt.md');
    await writeFile(promptFile, prompt);
    let terminal: Screen | undefined;
    const watcher = agent.ready ? watchPrompt(new RegExp(agent.ready), host) : undefined;
    return {
      file: program,
      args: [...(agent.command?.slice(1) ?? []), ...(agent.args ?? [])],
      env: { TEAM_PROMPT_FILE: promptFile },
      blind: !watcher,
      atPrompt: watcher?.atPrompt,
      attach(opened) {
        terminal = opened;
        if (watcher) watcher.attach?.(opened);
        else host.idle();
      },
      interrupt: () => terminal?.write('\x03'),
    };
  },
};
