import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentConfig } from '../../shared/config/team';
import { MAX_SETTINGS_BYTES } from '../../shared/limits';
import { oneLine, paragraphs } from '../../shared/text';
import type { Core } from '../core/core';
import { readText } from '../core/read-text';
import type { Below } from './below';

const MAX_LISTED = 30;

const GUIDE = `Work with the team through the tools of the MCP server \`team\`, or the \`team\` command.
- Mail arrives as "[mail ID] TYPE from SENDER". The sender human is your user. Nobody reads your prose: answer with \`say\` (corr = ID), and only when there is something to say. Never poll or wait for mail: end your turn, and it will wake you.
- On a task: \`lock\` the files that you will change, report \`progress\`, and end with \`done\` or \`fail\`. The hub then runs the checks and commits.
- A file that another holds, or an edit that was denied, stays untouched, through the shell too.
- Shared status: \`state_get\`, and \`state_set\` for your own fields. Do not edit .team/.
- The tool \`team\` runs any other command, such as ["clarify","--task","T1","--text","…"], ["board"] or ["--help"].`;

const listed = (items: readonly string[]): string =>
  items.slice(0, MAX_LISTED).join(', ') + (items.length > MAX_LISTED ? ', …' : '');

function rosterOf({ config }: Core, { name, role }: AgentConfig): string {
  const { coordinator } = config;
  const others = config.agents.filter((other) => other.name !== name).map((other) => `${other.name} (${other.role})`);
  const star = config.current.topology === 'star' ? ` Write only to ${coordinator} and human.` : '';
  const place = name === coordinator ? 'You coordinate.' : `${coordinator} coordinates.${star}`;
  return `You are ${name}, the ${role} of a team. Your teammates: ${listed(others) || 'none'}. ${place}`;
}

/** The role's own words, the contract's, and the guide. References are named, to be read only when a task needs them. */
export function promptOf(core: Core, { status }: Below, agent: AgentConfig): string {
  const folder = join(core.project.teamDir, 'roles', agent.role);
  const soul = readText(join(folder, 'SOUL.md'), MAX_SETTINGS_BYTES)?.replaceAll('\r\n', '\n').trim();
  const { skills = [] } = agent;
  const shelf = join(folder, 'references');
  const references = existsSync(shelf) ? readdirSync(shelf).filter((file) => !file.startsWith('.')) : [];
  return paragraphs(
    rosterOf(core, agent),
    soul ||
      `Do the ${agent.role} work that you are given. Keep to its scope, test it, and ask when a brief is unclear.`,
    references.length > 0 && `Read only when a task needs it, in ${shelf}: ${listed(references)}.`,
    skills.length > 0 && `Use these skills where they fit: ${listed(skills)}.`,
    status.promptOf(agent.role),
    GUIDE,
  );
}

/** What an agent must know again after its conversation was compacted or cleared. */
export function briefingOf(core: Core, { tasks, locks }: Below, agent: AgentConfig): string {
  const owner = agent.name === core.config.coordinator ? undefined : agent.name;
  const open = (['doing', 'review', 'todo'] as const)
    .flatMap((status) => tasks.list({ owner, status, limit: MAX_LISTED + 1 }))
    .map((task) => `${task.id} "${oneLine(task.title, 60)}" (${task.status}, ${task.owner ?? 'no owner'})`);
  const held = locks.heldByAgent(agent.name).map(({ pattern, task }) => `${pattern} (${task})`);
  return `${rosterOf(core, agent)}\nOpen tasks: ${listed(open) || 'none'}.\nYour locks: ${listed(held) || 'none'}.`;
}
