import { ENGINES } from '../../shared/config/agents';
import type { TeamConfig } from '../../shared/config/team';
import { MEASURES } from '../../shared/config/usage';
import { PRIORITIES } from '../../shared/task';
import type { Draft, Setting } from './kinds';

/** A list or a map in team.yaml, whose entries are added, changed and removed. */
export interface Collection {
  id: 'agents' | 'checks' | 'review' | 'routing' | 'schedules' | 'prices';
  fields: Setting[];
  /** The keys of the fields that its table shows. */
  columns: string[];
}

/** Settings that stand alone under one heading. */
export interface Group {
  id: string;
  settings: Setting[];
}

const agents = (config: TeamConfig): string[] => Object.keys(config.agents);
const members = (config: TeamConfig): string[] => [
  ...new Set([...Object.values(config.agents).map(({ role }) => role), ...agents(config)]),
];
const runsProgram = ({ engine }: Draft): boolean => engine === 'command' || engine === 'acp';
const runsCli = (draft: Draft): boolean => draft.engine !== 'manual' && !runsProgram(draft);
const model: Setting = { key: 'model', kind: 'code' };

const AGENTS: Collection = {
  id: 'agents',
  columns: ['role', 'engine', 'model'],
  fields: [
    { key: 'role', kind: 'text', required: true, example: 'backend' },
    {
      key: 'engine',
      kind: 'choice',
      required: true,
      options: () => ENGINES,
      resets: ['model', 'args', 'permission_mode', 'sandbox'],
    },
    { ...model, applies: runsCli },
    { key: 'command', kind: 'words', required: true, example: 'aider --no-auto-commits', applies: runsProgram },
    { key: 'ready', kind: 'code', example: '^> $', applies: ({ engine }) => engine === 'command' },
    { key: 'args', kind: 'words', applies: runsCli },
    { key: 'permission_mode', kind: 'code', applies: runsCli },
    { key: 'sandbox', kind: 'code', applies: ({ engine }) => engine === 'codex' },
    { key: 'fallback', kind: 'choice', options: agents, applies: runsCli },
  ],
};

const CHECKS: Collection = {
  id: 'checks',
  columns: ['run', 'coverage'],
  fields: [
    { key: 'run', kind: 'code', required: true, example: 'npm test' },
    { key: 'coverage', kind: 'code', example: 'coverage/lcov.info' },
    { key: 'timeout', kind: 'number' },
  ],
};

const REVIEW: Collection = {
  id: 'review',
  columns: ['by', 'of', 'rounds'],
  fields: [
    { key: 'by', kind: 'choice', required: true, options: members },
    { key: 'of', kind: 'choice', options: members, unset: 'settings.everyone' },
    { key: 'checklist', kind: 'pairs', example: 'tested: Every change has a test' },
    { key: 'rounds', kind: 'number' },
    { key: 'stronger_model', kind: 'code' },
  ],
};

const ROUTING: Collection = {
  id: 'routing',
  columns: ['to', 'match'],
  fields: [
    { key: 'match', kind: 'keywords', required: true, example: 'page, css, 页面' },
    { key: 'to', kind: 'choice', required: true, options: members },
    model,
  ],
};

export const SCHEDULES: Collection = {
  id: 'schedules',
  columns: ['cron', 'title', 'to'],
  fields: [
    { key: 'cron', kind: 'code', required: true, initial: '0 9 * * 1-5' },
    { key: 'timezone', kind: 'code', example: 'Asia/Shanghai' },
    { key: 'title', kind: 'text', required: true },
    { key: 'brief', kind: 'prose' },
    { key: 'to', kind: 'choice', options: members },
    { key: 'priority', kind: 'choice', options: () => PRIORITIES },
  ],
};

const PRICES: Collection = {
  id: 'prices',
  columns: ['input', 'output', 'cached'],
  fields: ['input', 'output', 'cached'].map((key) => ({ key, kind: 'number', required: key !== 'cached' })),
};

const choice = (key: string, ...words: string[]): Setting => ({
  key,
  kind: 'choice',
  required: true,
  options: () => words,
});
const numbers = (...keys: string[]): Setting[] => keys.map((key) => ({ key, kind: 'number' }));
const caps = (scope: string): Group => ({
  id: `${scope}Caps`,
  settings: MEASURES.map((measure) => ({ key: `caps.${scope}.${measure}`, kind: 'cap' })),
});

export const FORMS = {
  agents: [
    AGENTS,
    {
      id: 'team',
      settings: [
        { key: 'coordinator', kind: 'choice', options: agents, unset: 'settings.firstAgent' },
        choice('topology', 'open', 'star'),
        { key: 'allow', kind: 'lines' },
      ],
    },
  ],
  checks: [CHECKS, REVIEW, { id: 'coverage', settings: numbers('coverage_threshold') }],
  tasks: [
    ROUTING,
    SCHEDULES,
    {
      id: 'board',
      settings: [choice('board.pull', 'dispatched', 'owned'), ...numbers('board.wip', 'board.stall_minutes')],
    },
  ],
  git: [
    {
      id: 'git',
      settings: [
        choice('isolation', 'shared', 'worktree'),
        { key: 'branch', kind: 'code' },
        { key: 'setup', kind: 'code' },
        { key: 'copy', kind: 'lines' },
      ],
    },
  ],
  limits: [caps('task'), caps('day'), { id: 'pace', settings: numbers('remind_after', 'chat.max_hops') }, PRICES],
} satisfies Record<string, (Collection | Group)[]>;
