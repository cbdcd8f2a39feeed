import { z } from 'zod';
import { isSlipOf, RESERVED_NAMES, sameName } from '../names';
import { agentFields, agentsSettings } from './agents';
import { chatSettings } from './chat';
import { nameField, word } from './fields';
import { landingSettings } from './landing';
import { metricsSettings } from './metrics';
import { tasksSettings } from './tasks';
import { usageSettings } from './usage';

const agentSchema = z.strictObject(agentFields);

export const teamSchema = z
  .strictObject({
    version: z.literal([1, '1'], 'must be 1').describe('the format of this file'),
    coordinator: nameField.optional().describe('the agent that leads; by default the first'),
    topology: word(['open', 'star'])
      .default('open')
      .describe('in a star, members write only to the coordinator and the person'),
    agents: z.record(nameField, agentSchema),
    ...agentsSettings,
    ...tasksSettings,
    ...landingSettings,
    ...usageSettings,
    ...chatSettings,
    ...metricsSettings,
  })
  .superRefine(({ agents, coordinator, review }, context) => {
    const names = Object.keys(agents);
    const complain = (path: (string | number)[], message: string): void =>
      context.addIssue({ code: 'custom', path, message });
    if (names.length === 0) complain(['agents'], 'needs at least one agent');
    for (const [index, name] of names.entries()) {
      const twin = names.slice(0, index).find((other) => sameName(other, name));
      if (twin) complain(['agents', name], `is the same name as ${twin}, since names ignore letter case`);
      if (RESERVED_NAMES.includes(name.toLowerCase())) complain(['agents', name], 'is a reserved name');
      const { engine, command, fallback } = agents[name] ?? {};
      if (fallback && !names.some((other) => other !== name && sameName(other, fallback))) {
        complain(['agents', name, 'fallback'], `must name another agent; the agents are ${names.join(', ')}`);
      }
      if ((engine === 'command' || engine === 'acp') && !command) {
        const example = engine === 'acp' ? 'gemini, --acp' : 'aider';
        complain(['agents', name], `needs \`command\`, the program to run, such as \`command: [${example}]\``);
      }
    }
    if (coordinator && !names.some((name) => sameName(name, coordinator))) {
      complain(['coordinator'], `names no agent; the agents are ${names.join(', ')}`);
    }
    // A rule may outlast its agent. A misspelt one would let work be committed unreviewed.
    const known = Object.entries(agents).flatMap(([name, { role }]) => [name, role]);
    for (const [index, { of = '' }] of review.entries()) {
      const meant = !known.some((name) => sameName(name, of)) && known.find((name) => isSlipOf(of, name));
      if (meant) complain(['review', index, 'of'], `names no agent or role; did you mean ${meant}?`);
    }
  });

export type TeamConfig = z.output<typeof teamSchema>;
export type AgentConfig = z.output<typeof agentSchema> & { name: string };

/** Whether the hub hears an engine's turns end, with their last words. Any other agent answers with a command. */
export const tellsOfTurns = (engine: AgentConfig['engine'] | undefined): boolean =>
  engine !== undefined && engine !== 'manual' && engine !== 'command';
