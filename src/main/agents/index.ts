import type { Events } from '../../shared/api';
import type { AgentState, AgentView } from '../../shared/api/agents';
import { Refusal } from '../../shared/refusal';
import type { Core } from '../core/core';
import { isHalted } from '../core/halted';
import type { Caller } from '../core/identity';
import type { Below } from './below';
import type { Engine, Launch, ToolGate } from './engines/engine';
import { listFailedTurns } from './failed-turns';
import { serveHalt } from './halt';
import { listHumanMail } from './human-mail';
import { type LaunchOptions, prepareLaunch } from './launch';
import { remindDebtors } from './reminders';
import { reportUsage } from './report-usage';
import { Roster } from './roster';
import { serveAgents } from './serve-agents';
import { createGate, type GatedRun, type ToolGuard } from './tools/gate';
import { type AskPermission, servePermissions } from './tools/permissions';

export interface Agents {
  list(): AgentView[];
  stateOf(name: string): AgentState;
  engineOf(name: string): Engine;
  /** Answers a CLI's hook. One from a run concerns only its tools. */
  hook(caller: Caller, payload: unknown, signal?: AbortSignal): Promise<unknown>;
  /** The caller has fetched the MCP tools. */
  toolsListed(caller: Caller): void;
  onTool(guard: ToolGuard): void;
  /** Tells who has the say on a run's tool calls. A run that has no gate has ended. */
  gateRunsWith(gateOf: (run: string) => ToolGate | undefined): void;
  /** The process and conversation in its terminal. */
  conversationOf(agent: string): { pid?: number; ref?: string };
  /** Keeps back the mail of an agent, or of `all`, until the same key is given null. It is not stored. */
  hold(agent: string, key: string, reason: string | null): void;
  /** Ends the agent's running turn. It is told to carry on once nothing holds its mail. */
  interrupt(agent: string): void;
  /** Lets a rate-limited agent try again. */
  endRateLimit(agent: string): void;
  /** A write: passes on a run's tokens, unless their key has been reported before. */
  reportUsage(usage: Events['agent.usage_reported']): void;
  /** Whether Stop all is in force. */
  readonly halted: boolean;
  /** For a run: what the agent's engine needs to start. It refuses if that cannot be. */
  launchOf(agent: string, options: LaunchOptions): Promise<Launch>;
  /** For a run: the say on its tool calls. Files that it touches are locked for its task. */
  gateOf(agent: string, run?: GatedRun): ToolGate;
  askPermission: AskPermission;
}

export function createAgents(core: Core, below: Below): Agents {
  const guards: ToolGuard[] = [];
  const askPermission = servePermissions(core, below);
  const roster = new Roster(core, below, askPermission);
  const gateOf = (agent: string, run?: GatedRun): ToolGate => createGate(core, below, guards, agent, run);
  let gateOfRun: (run: string) => ToolGate | undefined = () => undefined;
  // An install that was broken off never says that it ended.
  core.store.within('agent.turn_ended', ({ data }) => below.locks.letLapse(data.agent));
  serveAgents(core, below, roster);
  serveHalt(core, roster);
  listHumanMail(core, below.bus);
  listFailedTurns(core, below.bus);
  remindDebtors(core, below, roster);
  below.status.setAgentsWorking(() => roster.all.some(({ seat }) => seat.inTurn));

  return {
    list: () => roster.all.map((member) => roster.viewOf(member)),
    stateOf: (name) => roster.get(name).seat.state,
    engineOf: (name) => roster.get(name).seat.engine,
    async hook(caller, payload, signal = core.life.stopping) {
      if (caller.kind !== 'agent') throw new Refusal('forbidden', "Only an agent's CLI posts hooks.");
      if (typeof payload !== 'object' || payload === null) throw new Refusal('invalid', 'A hook is a JSON object.');
      const { seat } = roster.get(caller.name);
      const heard = caller.run ? undefined : await seat.live?.driver.hook?.(payload, signal);
      const gate = caller.run ? gateOfRun(caller.run) : gateOf(seat.name);
      if (!gate) throw new Refusal('forbidden', `The run ${caller.run} has ended. Stop working.`);
      // The assignment must have moved its card before the first tool acts on it.
      const starting: ToolGate['starting'] = async (call) => {
        if (!caller.run) await seat.proofOfTurn();
        return gate.starting(call);
      };
      return (await seat.engine.guard?.(payload, { ...gate, starting })) ?? heard ?? {};
    },
    toolsListed(caller) {
      if (caller.kind === 'agent' && !caller.run) roster.find(caller.name)?.seat.live?.driver.toolsListed?.();
    },
    onTool: (guard) => void guards.push(guard),
    gateRunsWith(gates) {
      gateOfRun = gates;
    },
    conversationOf(agent) {
      const live = roster.find(agent)?.seat.live;
      return { ...(live && { pid: live.terminal.pid }), ...(live?.conversation && { ref: live.conversation.id }) };
    },
    hold: (agent, key, reason) => roster.hold(agent, key, reason),
    interrupt: (agent) => roster.find(agent)?.seat.interrupt(),
    endRateLimit: (agent) => roster.find(agent)?.seat.endRateLimit(),
    reportUsage: (usage) => reportUsage(core.store, usage),
    get halted() {
      return isHalted(core);
    },
    launchOf: (agent, options) => prepareLaunch(core, below, agent, options),
    gateOf,
    askPermission,
  };
}
