import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { parse } from 'yaml';
import type { Language } from '../../shared/api/lobby';
import type { EngineName } from '../../shared/config/agents';
import { Refusal } from '../../shared/refusal';

export interface Template {
  name: string;
  order: number;
  title: Record<Language, string>;
  summary: Record<Language, string>;
  /** By engine, what stands in for each model that team.yaml names. One left out gives way to the CLI's default. */
  models?: Partial<Record<EngineName, Record<string, string>>>;
  folder: string;
}

/** Text by path, with forward slashes. */
export type Files = Map<string, string>;

export function listTemplates(appRoot: string): Template[] {
  const base = join(appRoot, 'resources', 'templates');
  return readdirSync(base)
    .filter((name) => existsSync(join(base, name, 'template.yaml')))
    .map((name): Template => {
      const folder = join(base, name);
      return { ...parse(readFileSync(join(folder, 'template.yaml'), 'utf8')), name, folder };
    })
    .sort((a, b) => a.order - b.order);
}

export function findTemplate(appRoot: string, name: string): Template {
  const all = listTemplates(appRoot);
  const template = all.find((each) => each.name === name.trim().toLowerCase());
  if (template) return template;
  throw new Refusal('invalid', `There is no template "${name}". Choose from ${all.map((t) => t.name).join(', ')}.`);
}

export function readFolder(folder: string): Files {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return new Map(paths.sort().map((path) => [relative(folder, path).replaceAll(sep, '/'), readFileSync(path, 'utf8')]));
}

/** A template's files. English is complete, and another language is laid over it. */
export function filesOf({ folder }: Template, language: Language): Files {
  return new Map([...readFolder(join(folder, 'en')), ...readFolder(join(folder, language))]);
}
