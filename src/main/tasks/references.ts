import { existsSync, readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { z } from 'zod';
import { keywords } from '../../shared/config/tasks';
import { Refusal } from '../../shared/refusal';
import type { TaskRecord } from '../../shared/task';
import { parseYaml } from '../config/parse-yaml';
import { readText } from '../core/read-text';
import type { Board } from './board';
import { fold } from './records';
import { mentions } from './routing';

const MAX_FILE_BYTES = 1024 * 1024;
/** A longer reference is named, for the agent to read as much of as it needs. */
const MAX_ATTACHED_CHARS = 8000;
const FRONT_MATTER = /^---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/;

const frontMatter = z.looseObject({ match: z.union([keywords, z.string().trim().min(1)]).optional() }).nullable();

function attachment(shelf: string, file: string, wanted: string): string | undefined {
  const path = join(shelf, file);
  const text = (readText(path, MAX_FILE_BYTES) ?? '').replace(/\r\n?/g, '\n').trimStart();
  const [head = '', yaml = ''] = FRONT_MATTER.exec(text) ?? [];
  const match = parseYaml(file, yaml, frontMatter, 2)?.match ?? parse(file).name;
  const words = [match].flat().flatMap((item) => item.split(/[,，、]/).flatMap((word) => word.trim() || []));
  if (!words.some((word) => mentions(wanted, word))) return undefined;
  const body = text.slice(head.length).trim();
  return body.length > MAX_ATTACHED_CHARS ? `Read the reference ${path} first.` : `Reference ${file}:\n${body}`;
}

/**
 * The references of the owner's role that this task calls for: those whose `match` words, or else whose name, it
 * mentions. One that cannot be read holds no task up, and the briefing says what is wrong with it.
 */
export function referencesFor({ project, config }: Board, { owner, title, brief }: TaskRecord): string[] {
  const role = owner && config.findAgent(owner)?.role;
  const shelf = role && join(project.teamDir, 'roles', role, 'references');
  if (!shelf || !existsSync(shelf)) return [];
  const wanted = fold(`${title}\n${brief}`);
  return readdirSync(shelf)
    .filter((file) => /^[^.].*\.md$/i.test(file))
    .flatMap((file) => {
      try {
        return attachment(shelf, file, wanted) ?? [];
      } catch (error) {
        if (error instanceof Refusal) return `A reference was left out: ${error.message}`;
        throw error;
      }
    });
}
