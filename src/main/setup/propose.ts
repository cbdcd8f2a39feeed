import { execa } from 'execa';
import { parse } from 'yaml';
import type { Area, LobbyView, Proposal, TemplateCard } from '../../shared/api/lobby';
import type { EngineName } from '../../shared/config/agents';
import { engines, findProgram } from '../agents/engines';

import type { Env } from '../core/environment';
import { AREAS, type AreaPaths, findAreas, pathsFor } from './areas';
import { filesOf, listTemplates, type Template } from './templates';
import { findTestCommand } from './test-command';

const SMALL_PROJECT_FILES = 200;

export interface Machine {
  appRoot: string;
  env: NodeJS.ProcessEnv;
}

/** The agent CLIs that Bullpen knows, and whether each is installed. None is started. */
export async function findClis(env: NodeJS.ProcessEnv): Promise<LobbyView['clis']> {
  const clis = engines.flatMap((engine) => (engine.program ? [{ engine, install: engine.program.install }] : []));
  return Promise.all(
    clis.map(async ({ engine, install }) => ({
      engine: engine.name,
      label: engine.label,
      found: (await findProgram(engine, env as Env)) !== undefined,
      install,
    })),
  );
}

/** Each agent keeps its template's engine where that is installed, and otherwise gets one that is. */
function cardOf(template: Template, installed: readonly EngineName[], found: AreaPaths): TemplateCard {
  const files = filesOf(template, 'en');
  const team: { agents: Record<string, { role: string; engine: EngineName }> } = parse(files.get('team.yaml') ?? '');
  const isOf = (role: string, area: Area): boolean =>
    role === area || Boolean(files.get(`roles/${role}/SOUL.md`)?.includes(`{{paths.${area}}}`));
  const agents = Object.entries(team.agents).map(([name, { role, engine }], index) => ({
    name,
    role,
    engine: installed.includes(engine) ? engine : (installed[index % installed.length] ?? engine),
    paths: AREAS.filter((area) => isOf(role, area)).flatMap((area) => pathsFor(area, found)),
  }));
  return { name: template.name, title: template.title, summary: template.summary, agents };
}

function suitingTemplate(files: readonly string[], paths: AreaPaths): string {
  const prose = files.filter((file) => /\.(mdx?|rst|txt)$/i.test(file)).length;
  const isWriting = prose >= 5 && prose > files.length * 0.7 && !paths.test;
  if (isWriting) return 'studio';
  // A squad's members each own one of these, and would sit idle in a small project that has only one.
  const layers = [paths.frontend, paths.backend, paths.database].filter(Boolean).length;
  return layers > 1 || files.length > SMALL_PROJECT_FILES ? 'squad' : 'trio';
}

/** Looks at what a repository holds, without running any of it. */
export async function propose(root: string, { appRoot, env }: Machine): Promise<Proposal> {
  const [listed, clis] = await Promise.all([
    execa('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
      cwd: root,
      env,
      extendEnv: false,
    }),
    findClis(env),
  ]);
  const files = listed.stdout.split('\0').filter((file) => file && !/(^|\/)(node_modules|\.team)\//.test(file));
  const paths = findAreas(files);
  const installed = clis.filter(({ found }) => found).map(({ engine }) => engine);
  return {
    template: suitingTemplate(files, paths),
    templates: listTemplates(appRoot).map((template) => cardOf(template, installed, paths)),
    paths,
    check: findTestCommand(root, files),
  };
}
