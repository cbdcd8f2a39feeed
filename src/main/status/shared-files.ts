import { join } from 'node:path';
import type { Project } from '../core/project';
import { readText } from '../core/read-text';

const MAX_SHARED_BYTES = 4 * 1024 * 1024;

export function readShared(project: Project, name: string): string | undefined {
  return readText(join(project.sharedDir, name), MAX_SHARED_BYTES);
}
