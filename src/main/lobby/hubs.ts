import { type Project, readHubAddress } from '../core/project';
import { type Hub, type HubOptions, openHub } from '../hub';
import type { Machine } from '../setup/propose';
import { rememberProject } from './recent';

export type StartOptions = Pick<HubOptions, 'port' | 'trust' | 'newSession'>;

/** A project's hub: ours, or one that another process runs, which is reached by a sign-in link. */
export type Reached = { hub: Hub } | { link: string };

const ANSWER_TIMEOUT_MS = 10_000;

/** Asks a hub in another process for a sign-in link, trusting its commands first if the person said so. */
async function linkTo(project: Project, trust: boolean | undefined): Promise<string> {
  const address = readHubAddress(project);
  // This throws for a hub that has died, whose port may be anyone's by now.
  if (!address || !process.kill(address.pid, 0)) throw new Error('No other hub runs.');
  const post = (command: string): Promise<Response> =>
    fetch(`${address.url}/api/${command}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${address.token}` },
      signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS),
    });
  if (trust) await post('config.trust');
  return ((await (await post('hub.link')).json()) as { link: string }).link;
}

/** The hubs that this process runs, one for each project. */
export class Hubs {
  private readonly starting = new Map<string, Promise<Reached>>();
  private readonly running = new Map<string, Hub>();

  constructor(
    private readonly machine: () => Promise<Machine>,
    private readonly onStarted: (hub: Hub) => void = () => {},
  ) {}

  get all(): Hub[] {
    return [...this.running.values()];
  }

  /** Starts a project's hub unless it has one. A second call during a start shares the first one's answer. */
  async reach(project: Project, options: StartOptions): Promise<Reached> {
    const { dataDir } = project;
    const hub = this.running.get(dataDir);
    if (hub) return { hub };
    const reached = this.starting.get(dataDir) ?? this.start(project, options);
    this.starting.set(dataDir, reached);
    return reached.finally(() => this.starting.delete(dataDir));
  }

  async stopAll(): Promise<void> {
    await Promise.allSettled(this.starting.values());
    await Promise.all(this.all.map(({ life }) => life.stop()));
  }

  private async start(project: Project, options: StartOptions): Promise<Reached> {
    const reached = await openHub({ ...options, ...(await this.machine()), project }).then(
      (hub): Reached => {
        this.running.set(project.dataDir, hub);
        void hub.life.ended.then(() => this.running.delete(project.dataDir));
        this.onStarted(hub);
        return { hub };
      },
      async (error: { code?: string }): Promise<Reached> => {
        if (error.code !== 'conflict') throw error;
        return { link: await linkTo(project, options.trust).catch(() => Promise.reject(error)) };
      },
    );
    rememberProject(project.root);
    return reached;
  }
}
