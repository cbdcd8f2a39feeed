import { existsSync } from 'node:fs';
import { Refusal } from '../../shared/refusal';
import type { Core } from '../core/core';
import { databaseIn } from './backups';

/** Long enough for the refusal to leave. */
const STOP_DELAY_MS = 20;

/** Ends the hub once its project has left: every path that it and its agents know would lead to the old place. */
export function requireInPlace({ project, life }: Pick<Core, 'project' | 'life'>): void {
  if (existsSync(databaseIn(project.dataDir))) return;
  setTimeout(() => void life.stop(), STOP_DELAY_MS);
  throw new Refusal(
    'no_hub',
    `The project is no longer at ${project.root}, so its hub stops. Nothing is lost: run \`team up\` in the new place.`,
  );
}
