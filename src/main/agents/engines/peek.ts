import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import stripJsonComments from 'strip-json-comments';
import type { Env } from '../../core/environment';
import { parseLine } from './follow-lines';

export const inHome = (env: Env, ...path: string[]): string => join(env.HOME ?? homedir(), ...path);

/** A CLI's own JSON file, for a look only. One that is missing or broken says nothing. */
export async function peek<Shape>(path: string): Promise<Partial<Shape>> {
  const text = await readFile(path, 'utf8').catch(() => '');
  return parseLine<Shape>(stripJsonComments(text.trim())) ?? {};
}
