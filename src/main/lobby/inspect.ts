import { basename, join } from 'node:path';
import type { Inspection } from '../../shared/api/lobby';
import { MAX_SETTINGS_BYTES } from '../../shared/limits';
import { Refusal } from '../../shared/refusal';
import { parseTeamFile } from '../config/config';
import { untrustedIn } from '../config/trust';
import { findProject } from '../core/project';
import { readText } from '../core/read-text';
import { type Machine, propose } from '../setup/propose';

const CONTEXT_LINES = 3;
const MAX_LINE_CHARS = 300;

function linesAround(text: string, line: number): { number: number; text: string }[] {
  const first = Math.max(1, line - CONTEXT_LINES);
  return text
    .split(/\r?\n/)
    .slice(first - 1, line + CONTEXT_LINES)
    .map((content, index) => ({ number: first + index, text: content.slice(0, MAX_LINE_CHARS) }));
}

/** Looks at a folder without changing or running anything in it. */
export async function inspect(folder: string, machine: Machine): Promise<Inspection> {
  const project = findProject(folder);
  const root = project?.root ?? folder;
  const place = { root, name: basename(root) };
  if (!project) return { ...place, state: 'plain' };
  const file = join(project.teamDir, 'team.yaml');
  let text: string | undefined;
  try {
    text = readText(file, MAX_SETTINGS_BYTES);
    if (text !== undefined)
      return { ...place, state: 'ready', untrusted: untrustedIn(project, parseTeamFile(text).config) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const line = (error.options.details?.line as number | undefined) ?? null;
    const lines = line === null ? [] : linesAround(text ?? '', line);
    return { ...place, state: 'mistaken', file, message: error.message, line, lines };
  }
  return { ...place, state: 'new', proposal: await propose(root, machine) };
}
