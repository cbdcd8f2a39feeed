import { z } from 'zod';
import type { TeamConfig } from '../config/team';
import { MAX_SETTINGS_BYTES } from '../limits';
import { command, list, returns } from './define';

export interface ConfigView {
  config: TeamConfig;
  text: string;
  /** What team.yaml would run and the person has not trusted yet. While any is listed, nothing is started. */
  untrusted: string[];
}

export const configCommands = {
  'config.get': command({
    help: 'Show the settings in force',
    kind: 'read',
    callers: 'person',
    input: {},
    output: returns<ConfigView>(),
    cli: { name: 'config show', print: ({ text }) => text.trimEnd() },
    refreshOn: ['config.'],
  }),
  'config.set': command({
    help: 'Change settings in team.yaml, keeping its comments',
    kind: 'write',
    callers: 'person',
    input: {
      changes: list(
        z.strictObject({
          path: z.array(z.union([z.string(), z.number()])).min(1),
          value: z.unknown().optional(),
          moveTo: z.number().int().min(0).optional().describe('a new index for the item of a list'),
        }),
      ),
    },
    output: returns<ConfigView>(),
  }),
  'config.replace': command({
    help: 'Save a whole text as team.yaml, if it is valid and `base` is still the text in force',
    kind: 'write',
    callers: 'person',
    // A character takes up to three bytes, and a file over the limit could not be read again.
    input: { base: z.string(), text: z.string().max(Math.floor(MAX_SETTINGS_BYTES / 3)) },
    output: returns<ConfigView>(),
  }),
  'config.trust': command({
    help: 'Trust the commands in team.yaml, so that they may run',
    kind: 'write',
    callers: 'person',
    input: {},
    output: returns<{ trusted: string[] }>(),
    cli: {
      name: 'trust',
      print: ({ trusted }) => (trusted.length ? `Trusted:\n${trusted.join('\n')}` : 'Already trusted.'),
    },
  }),
  'config.restore': command({
    help: 'Write team.yaml again from the settings in force',
    kind: 'write',
    callers: 'person',
    input: {},
    output: returns<{ path: string }>(),
    cli: { name: 'config restore', print: ({ path }) => `Restored ${path}` },
  }),
};

export interface ConfigEvents {
  /** The settings in force, or the trust in them, changed. */
  'config.changed': { trusted: boolean };
}
