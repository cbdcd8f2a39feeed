import { sameName } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import type { Core } from '../core/core';
import { shellQuote } from '../core/environment';
import type { Below } from './below';
import { promptOf } from './prompt';
import type { Roster } from './roster';

/** The `team agent …` commands. Those that change the team edit team.yaml, which the roster follows. */
export function serveAgents(core: Core, below: Below, roster: Roster): void {
  const { commands, config, attention, store, identity, life, environment } = core;
  const named = (agent: string): { agent: string } => ({ agent: config.agent(agent).name });

  commands.read('agent.list', () => roster.all.map((member) => roster.viewOf(member)));

  commands.write('agent.add', ({ agent, ...fields }) => {
    if (config.findAgent(agent))
      throw new Refusal('conflict', `${agent} is on the team already. \`team agent set\` changes it.`);
    config.edit([{ path: ['agents', agent], value: JSON.parse(JSON.stringify(fields)) }]);
    return { agent };
  });

  commands.write('agent.set', ({ agent, ...fields }) => {
    const { name, engine } = config.agent(agent);
    const given = Object.entries(fields).filter(([, value]) => value !== undefined);
    if (given.length === 0) throw new Refusal('invalid', 'Say what to change: --model, --engine or --role.');
    // These mean something only to the CLI that they were written for.
    const stale = fields.engine && fields.engine !== engine ? ['model', 'args', 'permission_mode', 'sandbox'] : [];
    const changes = [...stale.map((key) => [key, undefined] as const), ...given];
    config.edit(changes.map(([key, value]) => ({ path: ['agents', name, key], value })));
    return { agent: name };
  });

  commands.write('agent.remove', ({ agent }) => {
    const { name } = config.agent(agent);
    if (sameName(name, config.coordinator)) {
      throw new Refusal('conflict', `${name} is the coordinator. Name another in team.yaml first.`);
    }
    const relying = config.agents.filter(({ fallback }) => fallback && sameName(fallback, name));
    config.edit([
      { path: ['agents', name] },
      ...relying.map((other) => ({ path: ['agents', other.name, 'fallback'] })),
    ]);
    return { agent: name };
  });

  commands.write('agent.restart', {
    run({ agent, fresh }) {
      const { seat, supervisor } = roster.get(agent);
      if (!seat.engine.start) throw new Refusal('invalid', `${seat.name} has no process to restart.`);
      config.requireTrust();
      store.afterCommit(() => void supervisor.restart({ fresh, byPerson: true }));
      return named(agent);
    },
  });
  attention.onAnswer('agent_down', ({ agent = '' }, action) => {
    if (action === 'dismiss') return;
    const { supervisor } = roster.get(agent);
    store.afterCommit(() => void supervisor.restart({ fresh: action === 'restart_fresh', byPerson: true }));
  });

  commands.write('agent.deliver', ({ agent }) => {
    const member = roster.get(agent);
    const { wait, why } = roster.viewOf(member).mail;
    if (wait !== 'offered')
      throw new Refusal('conflict', `No mail is on offer for ${member.seat.name}${why ? `: ${why}` : ''}.`);
    store.afterCommit(() => member.courier.typeNow());
    return named(agent);
  });

  commands.read('agent.connect', (input) => {
    const { agent, engine } = roster.get(input.agent).seat;
    if (engine.start) {
      throw new Refusal(
        'invalid',
        `The hub runs ${agent.name} itself. \`team agent set ${agent.name} --engine manual\` changes that.`,
      );
    }
    const env = { TEAM_TOKEN: identity.agentToken(agent.name), TEAM_ROLE: agent.role, TEAM_AGENT_ID: agent.name };
    const exports = Object.entries(env).map(([key, value]) => `export ${key}=${shellQuote(value)}`);
    const server = { type: 'http', url: `${life.url}/mcp`, headers: { Authorization: `Bearer ${env.TEAM_TOKEN}` } };
    const pull =
      'Nothing can wake you: call `inbox` now and after each piece of work, and `ack` what you have dealt with.';
    return {
      shell: [...exports, `${shellQuote(environment.team.shim)} inbox`].join('\n'),
      mcp: JSON.stringify({ mcpServers: { team: server } }, null, 2),
      prompt: `${promptOf(core, below, agent)}\n\n${pull}`,
    };
  });
}
