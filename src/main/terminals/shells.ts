import { Refusal } from '../../shared/refusal';
import type { Core } from '../core/core';
import type { Launch } from './program';
import type { Screen } from './screen';
import type { Screens } from './screens';

const MAX_SHELLS = 32;

export interface Shells {
  list(): string[];
  /** A shell starts when it is first looked at, also after a restart of the hub. */
  running(id: string): Screen;
}

function shellLaunch({ environment, project }: Core): Launch {
  // With no token, `team` speaks for the person.
  const { TEAM_TOKEN: _token, ...env } = environment.withToken('');
  const file = process.platform === 'win32' ? 'powershell.exe' : (env.SHELL ?? '/bin/sh');
  return { file, args: process.platform === 'darwin' ? ['-l'] : [], cwd: project.root, env };
}

/** The person's own shells. Closing one hangs it up as any terminal would, so an editor started from it lives on. */
export function serveShells(core: Core, screens: Screens): Shells {
  const { store, commands, life, log } = core;
  const list = (): string[] => store.meta.get<string[]>('terminal.shells') ?? [];

  const close = (terminal: string): void => {
    if (!list().includes(terminal)) return;
    const others = list().filter((id) => id !== terminal);
    store.meta.set('terminal.shells', others);
    store.emit('terminal.shell_closed', { terminal });
    store.afterCommit(() => {
      screens.find(terminal)?.program?.hangUp();
      screens.remove(terminal);
    });
  };

  const start = async (screen: Screen): Promise<void> => {
    await screen.run(shellLaunch(core)).exited;
    if (!life.stopping.aborted && screens.find(screen.id) === screen) await store.write(() => close(screen.id));
  };

  commands.write('terminal.open_shell', () => {
    const open = list();
    const terminal = Array.from({ length: MAX_SHELLS }, (_, i) => `shell.${i + 1}`).find((id) => !open.includes(id));
    if (!terminal)
      throw new Refusal('too_large', `${MAX_SHELLS} shells are open, which is the limit. Close one first.`);
    store.meta.set('terminal.shells', [...open, terminal]);
    store.emit('terminal.shell_opened', { terminal });
    return { terminal };
  });

  commands.write('terminal.close_shell', ({ terminal }) => {
    if (!list().includes(terminal)) {
      throw new Refusal('not_found', `There is no shell "${terminal}". \`team terminals\` lists them.`);
    }
    close(terminal);
    return { terminal };
  });

  return {
    list,
    running(id) {
      const screen = screens.get(id);
      if (!screen.program && !life.stopping.aborted) log.background(`running ${id}`, start(screen));
      return screen;
    },
  };
}
