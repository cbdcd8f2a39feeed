import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { WireError } from '../../shared/refusal';
import type { StartOptions } from '../lobby/hubs';

/** What one start of the app asks for. A second start hands it to the first. */
export interface LaunchRequest extends StartOptions {
  /** The folder to open. With none, Welcome shows. */
  project?: string;
  /** A file to write the outcome to, for the `team` command that waits for it. */
  report?: string;
  /** Started from a shell, so its environment is the person's already. */
  keepEnv?: boolean;
}

export interface Outcome {
  error?: WireError;
}

export function toArgs({ project, report, port, trust, newSession, keepEnv }: LaunchRequest): string[] {
  return Object.entries({ project, report, port, trust, 'new-session': newSession, 'keep-env': keepEnv })
    .filter(([, value]) => value !== undefined && value !== false)
    .map(([name, value]) => (value === true ? `--${name}` : `--${name}=${value}`));
}

/** Chromium's own switches are among the arguments, and are passed over. */
export function fromArgs(args: string[]): LaunchRequest {
  const { values } = parseArgs({ args, strict: false });
  const text = (name: string): string | undefined => (typeof values[name] === 'string' ? values[name] : undefined);
  const [project, port] = [text('project'), text('port')];
  return {
    project: project && resolve(project),
    report: text('report'),
    port: port ? Number(port) : undefined,
    trust: values.trust === true,
    newSession: values['new-session'] === true,
    keepEnv: values['keep-env'] === true,
  };
}
