import { Refusal } from '../../shared/refusal';
import { appRoot } from '../core/app-root';
import { findProject } from '../core/project';
import { type HubOptions, openHub } from '../hub';

export interface HeadlessOptions extends Pick<HubOptions, 'port' | 'trust' | 'newSession'> {
  root: string;
}

export interface Started {
  url: string;
  pid: number;
  session: string;
  epoch: number;
  /** Signs one browser in. */
  link: string;
  untrusted: string[];
}

/** Makes this process a project's hub with no window. It ends when the hub stops. */
export async function runHeadless({ root, ...options }: HeadlessOptions): Promise<Started> {
  const project = findProject(root);
  if (!project) throw new Refusal('not_found', `${root} is in no git repository.`);
  const { life, log, identity, server, config } = await openHub({ ...options, project, appRoot, env: process.env });
  // Every write is whole or undone, so one feature's bug need not end every agent's turn.
  process.on('uncaughtException', (error) => log.error('uncaught', error));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => void life.stop());
  void life.ended.then(() => process.exit());
  const { session, epoch } = identity;
  return { url: server.url, pid: process.pid, session, epoch, link: server.link(), untrusted: config.untrusted };
}
