import { existsSync, readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { Refusal } from '../../shared/refusal';
import type { TaskRecord } from '../../shared/task';
import { readText } from '../core/read-text';
import type { Board } from './board';
import { fold } from './records';
import { mentions } from './routing';

const MAX_FILE_BYTES = 1024 * 1024;
/** A longer reference is named, for the agent to read as much of as it needs. */
const MAX_ATTACHED_CHARS = 8000;
/** The first line, also where it is dressed as front matter or as a heading. */
const MATCH_LINE = /^[\s#-]*match\s*[:：](.*)(?:\s*\n---)?/i;

function attachment(shelf: string, file: string, wanted: string): string | undefined {
  const path = join(shelf, file);
  const text = (readText(path, MAX_FILE_BYTES) ?? '').replace(/\r\n?/g, '\n');
  const [head = '', listed = parse(file).name] = MATCH_LINE.exec(text) ?? [];
  const words = listed.split(/[,，、;；"'[\]]/).flatMap((word) => word.trim() || []);
  if (words.length === 0) throw new Refusal('invalid', `${file} needs its words on the \`match:\` line itself.`);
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
