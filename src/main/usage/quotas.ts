import { hash } from 'node:crypto';
import type { AgentConfig } from '../../shared/config/team';
import { MINUTE_MS } from '../../shared/days';
import type { Parts } from './parts';

/** How long to wait where the CLI names no reset. */
const RETRY_MS = 5 * MINUTE_MS;
/** Variables of this kind give a CLI another login, key or vendor. */
const SIGN_IN = /KEY|TOKEN|HOME|CONFIG|URL|_USE_/;

/** Agents share an account when they run the same CLI with the same sign-in. A model may name its vendor before a slash. */
function accountOf({ engine, command, model = '', env = {} }: AgentConfig): string {
  const signIn = Object.entries(env).filter(([name]) => SIGN_IN.test(name));
  return hash('sha256', JSON.stringify([engine, command, /^(.*?)\//.exec(model)?.[1], signIn.sort()]));
}

/** When each account that is out of quota may be tried again. It is stored, so it holds across a relaunch. */
export class Quotas {
  constructor(private readonly parts: Parts) {
    const { store, clock } = parts;
    store.within('agent.rate_limited', ({ data: { agent, until = 0 } }) =>
      this.set(agent, until > clock.now() ? until : clock.now() + RETRY_MS),
    );
  }

  until(name: string): number | undefined {
    const agent = this.parts.config.findAgent(name);
    const until = agent && this.stored[accountOf(agent)];
    return until && until > this.parts.clock.now() ? until : undefined;
  }

  /** A write. */
  set(name: string, until: number | undefined): void {
    const { store, config } = this.parts;
    const agent = config.findAgent(name);
    if (agent) store.meta.set('quotas', { ...this.stored, [accountOf(agent)]: until });
  }

  private get stored(): Record<string, number | undefined> {
    return this.parts.store.meta.get('quotas') ?? {};
  }
}
