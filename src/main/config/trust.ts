import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TeamConfig } from '../../shared/config/team';
import type { Project } from '../core/project';
import { writeWhole } from '../core/write-whole';

/** A setting under one of these keys runs a program, or widens what one may do. */
const RUNS = new Set([
  'engine',
  'command',
  'args',
  'env',
  'run',
  'setup',
  'mcp',
  'permission_mode',
  'sandbox',
  'allow',
]);

/** All that the settings would run, a line each, as the trust prompt shows it. */
function commandsIn(config: TeamConfig): string[] {
  const walk = (value: unknown, path: string): string[] => {
    if (typeof value !== 'object' || value === null) return [];
    return Object.entries(value).flatMap(([key, child]) => {
      if (!RUNS.has(key) || path === 'agents.') return walk(child, `${path}${key}.`);
      if (child === undefined || (key === 'engine' && child === 'manual')) return [];
      const shown = typeof child === 'string' ? child : JSON.stringify(child);
      return shown === '[]' || shown === '{}' ? [] : [`${path}${key}: ${shown}`];
    });
  };
  return walk(config, '');
}

/** Trust is kept under the git directory, so a clone never brings its own. It is a file since `init` has no hub. */
const trustFile = (project: Project): string => join(project.dataDir, 'trusted.json');

export function untrustedIn(project: Project, config: TeamConfig): string[] {
  const path = trustFile(project);
  const trusted = new Set<string>(existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : []);
  return commandsIn(config).filter((line) => !trusted.has(line));
}

export function trust(project: Project, config: TeamConfig): void {
  mkdirSync(project.dataDir, { recursive: true, mode: 0o700 });
  writeWhole(trustFile(project), JSON.stringify(commandsIn(config), null, 2), { flush: true });
}
