import { z } from 'zod';
import { ENGINES, type EngineName } from '../config/agents';
import { word } from '../config/fields';
import { command, returns } from './define';

export const LANGUAGES = ['en', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];

/** A part of a code base that one role usually answers for. */
export type Area = 'frontend' | 'backend' | 'database' | 'test' | 'docs' | 'deploy';

export interface ProposedCheck {
  run: string;
  coverage?: string;
}

export interface TemplateCard {
  name: string;
  title: Record<Language, string>;
  summary: Record<Language, string>;
  /** Each with the engine that it would get on this machine, and the paths that it would get in this repository. */
  agents: { name: string; role: string; engine: EngineName; paths: string[] }[];
}

/** What the repository suggests for its first team. */
export interface Proposal {
  template: string;
  templates: TemplateCard[];
  /** Only the areas that the repository has files for. */
  paths: Partial<Record<Area, string[]>>;
  check: ProposedCheck | null;
}

/** What stands between a folder and a running team. */
export type Inspection = { root: string; name: string } & (
  | { state: 'plain' }
  | { state: 'new'; proposal: Proposal }
  | { state: 'mistaken'; file: string; message: string; line: number | null; lines: { number: number; text: string }[] }
  | { state: 'ready'; untrusted: string[] }
);

export interface LobbyView {
  recent: { root: string; name: string; openedAt: number }[];
  clis: { engine: EngineName; label: string; found: boolean; install: string }[];
  /** Where looking for a project begins. */
  home: string;
  /** The folder that the app was asked to open, and could not without the person. */
  pending: string | null;
  /** Whether `lobby.pick` has a system dialog to show. */
  canPick: boolean;
}

/** A browser goes to `link`. The desktop app opens a window itself, and gives none. */
export interface Opened {
  link: string | null;
}

const path = z.string().trim().min(1).max(4096);
const language = z.enum(LANGUAGES).default('en');

/** Only the lobby answers these: it is what runs while no project is open. */
export const lobbyCommands = {
  'lobby.get': command({
    help: 'Show the recent projects and the agent CLIs on this machine',
    kind: 'read',
    callers: 'person',
    input: {},
    output: returns<LobbyView>(),
  }),
  'lobby.complete': command({
    help: 'List the folders that a half-typed path could mean',
    kind: 'read',
    callers: 'person',
    input: { path },
    output: returns<string[]>(),
  }),
  'lobby.pick': command({
    help: "Choose a folder in the system's dialog",
    kind: 'write',
    callers: 'person',
    input: {},
    output: returns<{ path: string | null }>(),
  }),
  'lobby.inspect': command({
    help: 'Say what a folder needs before its team can start',
    kind: 'read',
    callers: 'person',
    input: { path },
    output: returns<Inspection>(),
  }),
  'lobby.git_init': command({
    help: 'Make a plain folder a git repository',
    kind: 'write',
    callers: 'person',
    input: { path },
    output: returns<Inspection>(),
  }),
  'lobby.init': command({
    help: "Write a project's .team folder from a template",
    kind: 'write',
    callers: 'person',
    input: {
      path,
      template: z.string(),
      language,
      engines: z.record(z.string(), word(ENGINES)).optional(),
      check: z
        .strictObject({ run: z.string().trim().min(1), coverage: path.optional() })
        .nullable()
        .optional(),
    },
    output: returns<Inspection>(),
  }),
  'lobby.open': command({
    help: "Start a project's team, or join it where it runs",
    kind: 'write',
    callers: 'person',
    input: { path, trust: z.array(z.string()).optional().describe('the commands that the person read and trusts') },
    output: returns<Opened>(),
  }),
  'lobby.demo': command({
    help: 'Start the scripted demo on a scratch project',
    kind: 'write',
    callers: 'person',
    input: { language },
    output: returns<Opened>(),
  }),
  'lobby.forget': command({
    help: 'Take a project off the recent list',
    kind: 'write',
    callers: 'person',
    input: { path },
    output: returns<LobbyView>(),
  }),
};

export type LobbyEvents = Record<never, never>;
