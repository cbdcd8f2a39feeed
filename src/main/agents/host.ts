import type { Cancel } from '../core/clock';
import type { Core } from '../core/core';
import { hideTokens } from '../core/log';
import type { Below } from './below';
import { type Conversation, type Host, INTERRUPTED } from './engines/engine';
import { briefingOf } from './prompt';
import { reportUsage } from './report-usage';
import type { Seat } from './seat';
import type { AskPermission } from './tools/permissions';

/** A CLI that is not at its prompt by now is most likely showing a first-run dialog. */
const START_MS = 10_000;
/** A dialog that comes with a permission request is listed once, as that request. */
const DIALOG_MS = 1000;
const SCREEN_LINES = 12;

export const OUT_OF_QUOTA = 'its quota is used up';

interface HostLinks {
  ended: AbortSignal;
  ask: AskPermission;
  remember(conversation: Conversation): void;
  newTree: Host['newTree'];
}

/** Turns the signals of one launch into the agent's state. Once the launch is over it hears nothing. */
export function createHost(core: Core, below: Below, seat: Seat, { ended, ask, remember, newTree }: HostLinks): Host {
  const { clock, store, attention, log } = core;
  const { name: agent } = seat;
  const key = `dialog:${agent}`;
  const requests = new Set<AbortController>();
  let timer: Cancel | undefined;
  let listed = false;
  let unwatch: Cancel | undefined;

  /** Each state has at most one deadline, which the next state cancels. */
  const leave = (): void => {
    timer?.();
    unwatch?.();
    if (listed) seat.record(() => attention.clear(key));
    listed = false;
  };
  const listDialog = async (what: string): Promise<void> => {
    const screen = (await seat.live?.terminal.screen()) ?? '';
    if (seat.state !== 'needs_you' || ended.aborted || requests.size > 0) return;
    const detail = hideTokens(
      screen
        .split('\n')
        .filter((line) => line.trim())
        .slice(-SCREEN_LINES)
        .join('\n'),
    );
    listed = true;
    // One dialog may follow another with no word from the CLI.
    unwatch = seat.live?.terminal.onOutput(() => listSoon(what));
    seat.record(() =>
      attention.raise({
        key,
        kind: 'dialog',
        title: `${agent} waits in its terminal: ${what}`,
        detail,
        agent,
        actions: [],
      }),
    );
  };
  const listSoon = (what: string): void => {
    unwatch?.();
    timer = clock.after(DIALOG_MS, () => log.background('listing a dialog', listDialog(what)));
  };
  const needsYou = (what: string): void => {
    if (seat.state === 'needs_you') return;
    leave();
    seat.enter('needs_you');
    listSoon(what);
  };
  const working = (): void => {
    leave();
    seat.beginTurn();
    seat.enter('working');
  };
  const endTurn = (text?: string, error?: string): void => {
    leave();
    for (const request of requests) request.abort();
    seat.endTurn(text, error);
  };
  const turnEnded: Host['turnEnded'] = ({ text, error }) => {
    if (seat.state === 'rate_limited') return;
    endTurn(text, error);
    seat.enter('idle');
  };
  const whileLive =
    <Args extends unknown[]>(hear: (...args: Args) => void) =>
    (...args: Args): void =>
      ended.aborted ? undefined : hear(...args);

  timer = clock.after(START_MS, () => needsYou('it has not reached its prompt'));
  ended.addEventListener('abort', () => endTurn('', INTERRUPTED));

  return {
    ended,
    newTree,
    get drafting() {
      return (seat.live?.draft ?? 0) > 0;
    },
    idle: whileLive(() => turnEnded({ error: INTERRUPTED })),
    working: whileLive(working),
    needsYou: whileLive(needsYou),
    turnEnded: whileLive(turnEnded),
    received: whileLive((text) => seat.received(text)),
    conversation: whileLive(remember),
    briefing: () => briefingOf(core, below, seat.agent),
    rateLimited: whileLive((until) => {
      if (seat.state === 'rate_limited') return;
      seat.record(() => store.emit('agent.rate_limited', { agent, until }));
      endTurn('', OUT_OF_QUOTA);
      seat.enter('rate_limited');
    }),
    usage: whileLive((usage) => seat.record(() => reportUsage(store, { agent, ...usage }))),
    async askPermission(call, signal) {
      const request = new AbortController();
      requests.add(request);
      const over = AbortSignal.any([request.signal, ended, ...(signal ? [signal] : [])]);
      const answer = await ask(agent, call, over, () => needsYou('a permission request'));
      requests.delete(request);
      if (answer && !over.aborted && requests.size === 0) working();
      return answer;
    },
  };
}
