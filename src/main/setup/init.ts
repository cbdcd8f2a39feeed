import { lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { parseDocument } from 'yaml';
import type { Language, ProposedCheck, TemplateCard } from '../../shared/api/lobby';
import type { EngineName } from '../../shared/config/agents';
import { Refusal } from '../../shared/refusal';
import { engineOf } from '../agents/engines';
import { parseTeamFile } from '../config/config';
import { trust } from '../config/trust';
import type { Project } from '../core/project';
import { AREAS, type AreaPaths, pathsFor } from './areas';
import { teamJsonSchema } from './json-schema';
import { type Machine, propose } from './propose';
import { filesOf, findTemplate } from './templates';

const SCHEMA_FILE = 'team.schema.json';

export interface InitChoices {
  template: string;
  language: Language;
  /** An agent's engine, where the proposed one is not wanted. */
  engineFor(agent: string): EngineName | undefined;
  /** In place of the proposed check. Null is none. */
  check?: ProposedCheck | null;
}

export interface Initialized {
  root: string;
  template: string;
  agents: TemplateCard['agents'];
  check: ProposedCheck | null;
  /** Paths from the project's root. */
  created: string[];
  /** Files of the template that the project had already. They are left as they were. */
  kept: string[];
}

function fill(text: string, project: Project, found: AreaPaths): string {
  const values = new Map([
    ['project', basename(project.root)],
    ...AREAS.map(
      (area) =>
        [`paths.${area}`, JSON.stringify(pathsFor(area, found)).slice(1, -1).replaceAll('","', '", "')] as const,
    ),
  ]);
  return text.replace(/\{\{([\w.]+)\}\}/g, (whole, key: string) => values.get(key) ?? whole);
}

/** The two engines that run whatever they are told need something to begin with. */
function commandFor(engine: EngineName, proposed: EngineName, { env }: Machine): readonly string[] | undefined {
  if (engine === 'command') return [env.SHELL ?? env.ComSpec ?? 'sh'];
  return engine === 'acp' ? engineOf({ engine: proposed }).acp : undefined;
}

function exists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Writes `.team` from a template, and trusts what it wrote. No file that is there already is touched. */
export async function initProject(project: Project, machine: Machine, choices: InitChoices): Promise<Initialized> {
  const template = findTemplate(machine.appRoot, choices.template);
  if (exists(join(project.teamDir, 'team.yaml'))) {
    throw new Refusal(
      'conflict',
      'This project has a .team/team.yaml already. Start its team with `team up`, or move .team away to begin again.',
    );
  }
  const proposal = await propose(project.root, machine);
  const files = filesOf(template, choices.language);
  for (const [path, text] of files) files.set(path, fill(text, project, proposal.paths));

  const document = parseDocument(files.get('team.yaml') ?? '');
  const proposed = proposal.templates.find(({ name }) => name === template.name)?.agents ?? [];
  const agents = proposed.map((agent) => {
    const engine = choices.engineFor(agent.name) ?? agent.engine;
    const command = commandFor(engine, agent.engine, machine);
    document.setIn(['agents', agent.name, 'engine'], engine);
    if (command) document.setIn(['agents', agent.name, 'command'], document.createNode(command));
    const [models, modelPath] = [template.models?.[engine], ['agents', agent.name, 'model']];
    const model = models?.[String(document.getIn(modelPath))];
    if (model) document.setIn(modelPath, model);
    else if (models) document.deleteIn(modelPath);
    return { ...agent, engine };
  });
  const check = choices.check === undefined ? proposal.check : choices.check;
  if (check) document.setIn(['checks', 'test'], document.createNode(check, { flow: true }));
  const { text, config } = parseTeamFile(
    `# yaml-language-server: $schema=${SCHEMA_FILE}\n${document.toString({ lineWidth: 0 })}`,
  );

  files.set('.gitignore', 'shared/\n');
  files.set(SCHEMA_FILE, teamJsonSchema());
  // team.yaml goes last: a set-up that is cut short can then be run again.
  files.delete('team.yaml');
  files.set('team.yaml', text);
  const result: Initialized = { root: project.root, template: template.name, agents, check, created: [], kept: [] };
  for (const [name, content] of files) {
    const path = join(project.teamDir, name);
    const isNew = !exists(path);
    result[isNew ? 'created' : 'kept'].push(`.team/${name}`);
    if (!isNew) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { flag: 'wx' });
  }
  trust(project, config);
  return result;
}
