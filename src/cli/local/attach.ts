import type { Command } from 'commander';
import type { HubFrame, ViewFrame } from '../../shared/frames';
import { Refusal } from '../../shared/refusal';
import { RESET_MODES, type TerminalRequest, type TerminalUpdate } from '../../shared/terminal-frames';
import type { Context } from '../context';
import { noHub } from '../hub-client';

/** Ctrl+], as in telnet. */
const DETACH_KEY = '\x1d';
const FRESH_SCREEN = `\x1b[?1049l${RESET_MODES}\x1b[H\x1b[2J`;

/** Joins this process's terminal to one of the hub's, until the person detaches or the hub stops. */
async function attach(id: string, context: Context): Promise<void> {
  const { stdin, stdout } = process;
  const { url, token } = context.hub();
  const { default: WebSocket } = await import('ws');
  const socket = new WebSocket(`${url.replace('http', 'ws')}/ws`, ['bullpen', token]);
  const request = (frame: TerminalRequest): void =>
    socket.send(JSON.stringify({ kind: 'terminal', frame } satisfies ViewFrame));
  const watch = (): void => request({ type: 'watch', id, cols: stdout.columns || 80, rows: stdout.rows || 24 });
  const { promise: over, resolve: detach, reject: fail } = Promise.withResolvers<void>();

  const draw = (update: TerminalUpdate): void => {
    const data = update.type === 'size' ? '' : update.data;
    stdout.write(update.type === 'snapshot' ? FRESH_SCREEN + data : data, () => request({ type: 'ack', id }));
  };
  const type = (keys: string): void => {
    const [data = '', ...afterDetach] = keys.split(DETACH_KEY);
    if (data) request({ type: 'input', id, data });
    if (afterDetach.length > 0) detach();
  };

  socket.on('error', () => fail(noHub())).on('close', () => fail(noHub()));
  socket.on('open', () => {
    stdin.setRawMode(true).setEncoding('utf8').on('data', type).on('end', detach);
    stdout.on('resize', watch);
    process.once('SIGTERM', () => detach());
    watch();
  });
  socket.on('message', (text) => {
    const frame = JSON.parse(String(text)) as HubFrame;
    if (frame.kind === 'terminal') draw(frame.frame as TerminalUpdate);
    if (frame.kind !== 'events') return;
    if (frame.events.some(({ type, data }) => type === 'terminal.shell_closed' && data.terminal === id)) detach();
  });

  await over.finally(() => {
    socket.removeAllListeners('message').close();
    stdin.setRawMode(false).pause();
    stdout.write(`\x1b[?1049l${RESET_MODES}\x1b[${stdout.rows}H\r\n`);
  });
}

export function register(program: Command, context: Context): void {
  program
    .command('attach')
    .description("Use an agent's terminal in your own; Ctrl+] detaches")
    .argument('<agent>', 'an agent, or a shell such as shell.1')
    .action(async (name: string) => {
      context.requirePerson("type into an agent's terminal");
      const { terminal, text } = await context.call('terminal.read', { terminal: name });
      const agents = await context.call('agent.list', {});
      if (agents.some((agent) => agent.name === terminal && agent.engine === 'manual')) {
        const next = `\`team agent connect ${terminal}\` shows how to join as it.`;
        throw new Refusal('invalid', `${terminal} is a manual agent, and has no terminal. ${next}`);
      }
      // A pipe or a script has no screen to draw on.
      if (context.json || !process.stdin.isTTY || !process.stdout.isTTY) return context.print({ terminal, text }, text);
      await attach(terminal, context);
      context.print({ terminal }, `Detached from ${terminal}.`);
    });
}
