import { once } from 'node:events';
import WebSocket from 'ws';
import { kebab } from '../../src/main/server/cli/fields';
import { api } from '../../src/shared/api';
import { connectMcp } from '../../test/mcp';
import { teamScript } from '../../test/team';
import type { Busy } from './busy';
import { timedOutput } from './measure';
import { timeNode } from './process';

type Input = Record<string, unknown>;
/** Gives nothing for a command that this interface does not offer. */
type TimedCall = (command: string, input: Input) => Promise<{ ms: number; output: unknown } | undefined>;

const specOf = (command: string) => (api as any)[command];

function commandLine(command: string, input: Input): string[] {
  const { name, when, args = [] } = specOf(command).cli;
  const word = (value: unknown) => (value?.constructor === Object ? JSON.stringify(value) : String(value));
  const words = (value: unknown) => [value].flat().map(word);
  const flags = Object.entries(input).flatMap(([key, value]) =>
    args.includes(key) ? [] : words(value).map((one) => `--${kebab(key)}=${one}`),
  );
  return [
    ...name.split(' '),
    ...args.flatMap((key: string) => (key in input ? words(input[key]) : [])),
    ...flags,
    ...(when && !(when in input) ? [`--${kebab(when)}`] : []),
    '--json',
  ];
}

export const INTERFACES: Record<string, (side: Busy) => Promise<TimedCall>> = {
  HTTP: async (side) => (command, input) => timedOutput(() => side.call(command, input)),
  async 'UI socket'({ team }) {
    const { url, token } = team.address()!;
    const socket = new WebSocket(`${url.replace('http', 'ws')}/ws`, ['bullpen', token]);
    socket.on('message', (text) => {
      const frame = JSON.parse(String(text));
      if (frame.kind === 'result') socket.emit('answer', frame.output);
      if (frame.kind === 'refused') socket.emit('error', new Error(frame.error.message));
    });
    await once(socket, 'open');
    return (name, input) =>
      timedOutput(async () => {
        socket.send(JSON.stringify({ kind: 'call', call: 1, name, input }));
        return (await once(socket, 'answer'))[0];
      });
  },
  async MCP({ repo, team }) {
    const { use } = await connectMcp(repo, team.address()!.token);
    return async (command, input) => {
      const { cli, mcp } = specOf(command);
      if (!cli) return undefined;
      return timedOutput(async () => {
        const { text, isError } = await (mcp
          ? use(mcp.name, input)
          : use('team', { args: commandLine(command, input) }));
        if (isError) throw new Error(`${command}: ${text}`);
        return JSON.parse(text);
      });
    };
  },
  '`team`': async (side) => async (command, input) => {
    if (!specOf(command).cli) return undefined;
    const { ms, stdout } = timeNode(side.repo, [teamScript, ...commandLine(command, input)]);
    return { ms, output: JSON.parse(stdout) };
  },
};
