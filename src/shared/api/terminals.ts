import { z } from 'zod';
import type { Size } from '../terminal-frames';
import { table } from '../text';
import { command, field, returns } from './define';

export interface TerminalInfo extends Size {
  /** An agent's name, or `shell.N`. */
  id: string;
  kind: 'agent' | 'shell';
  /** Null while no program runs in it. */
  pid: number | null;
}

const MAX_LAYOUT_CHARS = 256 * 1024;
const terminal = field.name.describe('an agent, or a shell such as shell.1');

export const terminalsCommands = {
  'terminal.list': command({
    help: 'List the terminals',
    kind: 'read',
    callers: 'person',
    input: {},
    output: returns<TerminalInfo[]>(),
    cli: {
      name: 'terminals',
      print: (all) => table([['TERMINAL', 'PID', 'SIZE'], ...all.map((t) => [t.id, t.pid, `${t.cols}x${t.rows}`])]),
    },
    refreshOn: ['terminal.', 'config.'],
  }),
  'terminal.read': command({
    help: 'Print the text that a terminal shows',
    kind: 'read',
    callers: 'person',
    input: { terminal, scrollback: z.boolean().default(false).describe('also the lines above the screen') },
    output: returns<{ terminal: string; text: string }>(),
    cli: { name: 'screen', args: ['terminal'], print: ({ text }) => text },
  }),
  'terminal.open_shell': command({
    help: 'Open a shell of your own beside the agents',
    kind: 'write',
    callers: 'person',
    input: {},
    output: returns<{ terminal: string }>(),
    cli: { name: 'shell open', print: ({ terminal }) => `Opened ${terminal}. Use it with: team attach ${terminal}` },
  }),
  'terminal.close_shell': command({
    help: 'Close a shell and drop its scrollback',
    kind: 'write',
    callers: 'person',
    input: { terminal },
    output: returns<{ terminal: string }>(),
    cli: { name: 'shell close', args: ['terminal'], print: ({ terminal }) => `Closed ${terminal}.` },
  }),
  'terminal.layout': command({
    help: 'Get the saved arrangement of tiles',
    kind: 'read',
    callers: 'person',
    input: {},
    output: returns<{ layout: string | null }>(),
  }),
  'terminal.save_layout': command({
    help: 'Save the arrangement of tiles',
    kind: 'write',
    callers: 'person',
    input: { layout: z.string().max(MAX_LAYOUT_CHARS).nullable() },
    output: returns<null>(),
  }),
};

export interface TerminalsEvents {
  'terminal.shell_opened': { terminal: string };
  'terminal.shell_closed': { terminal: string };
}
