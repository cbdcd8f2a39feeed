import { z } from 'zod';
import { oneLine, table } from '../text';
import { type AgentProblem, describeProblem } from './agents';
import { command, field, returns } from './define';

export interface HubStatus {
  url: string;
  pid: number;
  root: string;
  session: string;
  epoch: number;
  /** Stop all is in force. */
  halted: boolean;
  agents: { name: string; role: string; engine: string; state: string; problem: AgentProblem | null }[];
  tasks?: { id: string; title: string; status: string; owner: string | null }[];
}

/** An event as `trace` and the Activity view list it. */
export interface LoggedEvent {
  seq: number;
  at: number;
  type: string;
  actor: string;
  via?: string;
  data: Record<string, unknown>;
}

function printStatus({ url, pid, session, epoch, halted, agents, tasks }: HubStatus): string {
  const parts = [
    `${url}  pid ${pid}  session ${session}  epoch ${epoch}`,
    table([
      ['AGENT', 'ROLE', 'ENGINE', 'STATE', ''],
      ...agents.map((a) => [a.name, a.role, a.engine, a.state, a.problem && describeProblem(a.problem)]),
    ]),
  ];
  if (halted) parts.push('Stop all is in force. `team resume` goes on.');
  if (tasks)
    parts.push(table([['TASK', 'STATUS', 'OWNER', 'TITLE'], ...tasks.map((t) => [t.id, t.status, t.owner, t.title])]));
  return parts.join('\n\n');
}

function printEvent({ seq, at, type, actor, via, data }: LoggedEvent): string {
  const facts = Object.entries(data)
    .filter(([, value]) => value !== null)
    .map(([key, value]) => `${key}=${oneLine(typeof value === 'string' ? value : JSON.stringify(value), 120)}`);
  return `#${seq} ${new Date(at).toLocaleTimeString('en-GB')} ${type} by ${actor}${via ? ` (${via})` : ''}  ${facts.join(' ')}`;
}

export const hubCommands = {
  'hub.status': command({
    help: 'Show the hub and its agents',
    kind: 'read',
    callers: 'anyone',
    input: { tasks: z.boolean().optional().describe('list the tasks too') },
    output: returns<HubStatus>(),
    cli: { name: 'status', print: printStatus },
    refreshOn: ['agent.', 'config.', 'hub.', 'team.'],
  }),
  'hub.token': command({
    help: "Print your token, or an agent's",
    kind: 'read',
    callers: 'person',
    input: { agent: field.name.optional() },
    output: returns<string>(),
    cli: { name: 'token', args: ['agent'], print: (token) => token },
  }),
  'hub.link': command({
    help: 'Print a one-use link that signs a browser in',
    kind: 'read',
    callers: 'person',
    input: {},
    output: returns<{ link: string }>(),
    cli: { name: 'link', print: ({ link }) => link },
  }),
  'hub.stop': command({
    help: 'Stop the hub and its agents',
    // A hub whose database is damaged must stop before a backup can be restored.
    kind: 'signal',
    callers: 'person',
    input: {},
    output: returns<{ pid: number }>(),
  }),
  'event.trace': command({
    help: "Replay a task's or a message's whole chain, oldest first",
    kind: 'read',
    callers: 'anyone',
    input: {
      task: field.task.optional().describe('the task to follow'),
      message: z.string().optional().describe('the message to follow, with its replies'),
    },
    output: returns<LoggedEvent[]>(),
    cli: { name: 'trace', print: (events) => events.map(printEvent).join('\n') },
    refreshOn: [''],
  }),
  'event.list': command({
    help: 'List events, newest first',
    kind: 'read',
    callers: 'person',
    input: {
      task: field.task.optional().describe('only this task'),
      agent: field.name.optional().describe('only this agent'),
      before: z.number().int().optional().describe('only events below this sequence number'),
      limit: z.number().int().min(1).max(5000).default(200).describe('how many'),
    },
    output: returns<LoggedEvent[]>(),
    cli: { name: 'events', print: (events) => events.map(printEvent).join('\n') },
    refreshOn: [''],
  }),
};

export interface HubEvents {
  'hub.started': { session: string; epoch: number };
  /** Raised at the first start and by `up --new-session`. Each feature closes what the earlier session left open. */
  'session.began': { session: string };
  /** Something an agent tried was against the rules. `allowed` says what would have passed. */
  'violation.recorded': { agent: string; task?: string; kind: string; detail: string; allowed?: string };
}
