import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { HUMAN } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import type { Config } from '../config/config';
import type { Store } from '../store/store';

export interface Caller {
  /** A `process` is something the hub started for nobody in particular, such as a check. It may only read. */
  kind: 'person' | 'agent' | 'process';
  name: string;
  /** `human` where the person acts as this agent. */
  via?: string;
  /** The background run that holds this token. */
  run?: string;
}

export const PERSON: Caller = { kind: 'person', name: HUMAN };

/** What a token says about its holder. It is signed, so no token is stored. */
interface Claim extends Caller {
  epoch?: number;
  session?: string;
}

export interface Identity {
  /** One life of the team. */
  readonly session: string;
  /** One start of the hub. */
  readonly epoch: number;
  readonly personToken: string;
  /** A `manual` agent's token lasts; a launched agent's ends with the epoch. */
  agentToken(name: string): string;
  /** For a background run, which acts as the task's owner until the session ends. With no owner it may only read. */
  runToken(run: string, owner: string | null): string;
  /** For a check or a set-up command. */
  processToken(name: string): string;
  identify(token: string | undefined): Caller;
}

/** Raises the epoch, and begins a session if there is none or a new one is asked for. */
export function createIdentity(store: Store, config: Config, newSession: boolean): Identity {
  const earlier = newSession ? undefined : store.meta.get<string>('session');
  const session = earlier ?? `s-${randomBytes(4).toString('hex')}`;
  const epoch = (store.meta.get<number>('epoch') ?? 0) + 1;
  const secret = store.meta.get<string>('secret') ?? randomBytes(32).toString('hex');
  store.atOpening(() => {
    store.meta.set('secret', secret);
    store.meta.set('session', session);
    store.meta.set('epoch', epoch);
    store.emit('hub.started', { session, epoch });
    if (!earlier) store.emit('session.began', { session });
  });

  const sign = (body: string): string =>
    `bp_${body}.${createHmac('sha256', secret).update(body).digest('base64url').slice(0, 32)}`;
  const issue = (claim: Claim): string => sign(Buffer.from(JSON.stringify(claim)).toString('base64url'));
  const verified = new Map<string, Claim>();

  const verify = (token: string): Claim => {
    const body = token.slice('bp_'.length, token.indexOf('.'));
    const [given, expected] = [Buffer.from(token), Buffer.from(sign(body))];
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
      throw new Refusal(
        'forbidden',
        'This token is missing or is not one of this hub’s. `team token` prints a valid one.',
      );
    }
    const claim = JSON.parse(Buffer.from(body, 'base64url').toString()) as Claim;
    verified.set(token, claim);
    return claim;
  };

  return {
    session,
    epoch,
    personToken: issue(PERSON),
    agentToken: (name) => {
      const agent = config.agent(name);
      return issue({ kind: 'agent', name: agent.name, epoch: agent.engine === 'manual' ? undefined : epoch });
    },
    runToken: (run, owner) =>
      issue(owner ? { kind: 'agent', name: owner, run, session } : { kind: 'process', name: run, run, session }),
    processToken: (name) => issue({ kind: 'process', name, epoch }),
    identify(token = '') {
      const claim = verified.get(token) ?? verify(token);
      if ((claim.epoch ?? epoch) !== epoch || (claim.session ?? session) !== session) {
        throw new Refusal(
          'forbidden',
          `This token of ${claim.name} is from an earlier start of the hub and can no longer act. Stop working.`,
        );
      }
      if (claim.kind === 'agent' && !config.findAgent(claim.name)) {
        throw new Refusal('forbidden', `${claim.name} is no longer on the team.`);
      }
      return claim;
    },
  };
}
