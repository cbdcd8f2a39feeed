import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_SETTINGS_BYTES } from '../../shared/limits';
import { Refusal } from '../../shared/refusal';
import type { Core } from '../core/core';
import { readText } from '../core/read-text';

export const templatePath = ({ project }: Core): string => join(project.teamDir, 'design-template.md');

/** The project's own template, or else the built-in one. */
export function readTemplate(core: Core, language: 'en' | 'zh'): string {
  const own = readText(templatePath(core), MAX_SETTINGS_BYTES);
  return own?.trim() ? own : readFileSync(join(core.appRoot, 'resources', 'design', `${language}.md`), 'utf8');
}

/** The headings outside code blocks, with their levels. */
function headingsOf(text: string): { level: number; title: string }[] {
  let fenced = false;
  return text.split(/\r\n?|\n/).flatMap((line) => {
    if (/^\s*(```|~~~)/.test(line)) fenced = !fenced;
    const [, marks, title = ''] = (!fenced && /^ {0,3}(#{1,6})\s(.*)/.exec(line)) || [];
    return marks ? { level: marks.length, title: title.trim() } : [];
  });
}

/** Numbering, emphasis, case and spacing are the writer's own. */
const plain = (title: string): string => title.normalize('NFKC').toLowerCase().replace(/\P{L}/gu, '');

/** Refuses a design that lacks one of the template's `##` sections, or does not begin with its first. */
export function checkDesign(template: string, design: string): void {
  const wanted = headingsOf(template).flatMap(({ level, title }) => (level === 2 ? title : []));
  const given = headingsOf(design).map(({ title }) => plain(title));
  const places = wanted.map((title) => given.findIndex((other) => other.startsWith(plain(title))));
  const missing = wanted.filter((_, index) => places[index] === -1);
  if (missing.length > 0) {
    throw new Refusal('invalid', `The design lacks these sections: ${missing.map((one) => `## ${one}`).join(', ')}.`);
  }
  if (places.some((place) => place < (places[0] ?? 0))) {
    throw new Refusal('invalid', `The design must begin with its section "${wanted[0]}".`);
  }
}
