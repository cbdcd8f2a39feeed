import { hash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Project } from '../core/project';

/** Keeps what a file held before the hub wrote over it, and gives the copy's path. The same text gives the same path. */
export function keepRejected(project: Project, name: string, content: Buffer): string {
  const folder = join(project.dataDir, 'rejected');
  const path = join(folder, `${hash('sha1', content).slice(0, 8)}-${name}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, content);
  return path;
}
