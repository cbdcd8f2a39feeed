import { t } from 'i18next';
import { create } from 'zustand';
import type { CommandName, Input, Output } from '../../shared/api';
import type { Bridge, HubFrame, ViewFrame } from '../../shared/frames';
import type { WireError } from '../../shared/refusal';
import { openSocket } from './socket';

declare global {
  interface Window {
    bullpen?: Bridge;
  }
}

interface Connection {
  state: 'connecting' | 'open' | 'down' | 'signed-out';
  place?: 'project' | 'lobby';
}

export const useConnection = create<Connection>(() => ({ state: 'connecting' }));

/** A refusal from the hub, or the lack of a hub. */
export class HubError extends Error {
  readonly code: WireError['code'];

  constructor(readonly details: WireError) {
    super(details.message);
    this.code = details.code;
  }
}

type FrameOf<Kind extends HubFrame['kind']> = Extract<HubFrame, { kind: Kind }>;

const listeners = new Set<(frame: HubFrame) => void>();
const unanswered = new Map<number, PromiseWithResolvers<unknown>>();
let lastCall = 0;
let send: (frame: ViewFrame) => void;

export function isOpen(): boolean {
  return useConnection.getState().state === 'open';
}

function noHub(): HubError {
  return new HubError({ code: 'no_hub', message: t('app.noHub') });
}

function receive(frame: HubFrame): void {
  if (frame.kind === 'hello') useConnection.setState({ state: 'open', place: frame.place });
  if (frame.kind === 'result') unanswered.get(frame.call)?.resolve(frame.output);
  if (frame.kind === 'refused') unanswered.get(frame.call)?.reject(new HubError(frame.error));
  for (const listener of [...listeners]) listener(frame);
}

function lose(state: 'down' | 'signed-out'): void {
  useConnection.setState({ state });
  for (const { reject } of unanswered.values()) reject(noHub());
}

export function connect(): void {
  const bridge = window.bullpen;
  send = bridge ? (frame) => bridge.send(frame) : openSocket({ onFrame: receive, onLost: lose });
  bridge?.connect(receive);
}

/** Returns the function that stops listening. */
export function onFrame<Kind extends HubFrame['kind']>(
  kind: Kind,
  listener: (frame: FrameOf<Kind>) => void,
): () => void {
  const filtered = (frame: HubFrame): void => {
    if (frame.kind === kind) listener(frame as FrameOf<Kind>);
  };
  listeners.add(filtered);
  return () => listeners.delete(filtered);
}

/** Runs a command. It rejects with a `HubError`. */
export function call<Name extends CommandName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
  if (!isOpen()) return Promise.reject(noHub());
  const id = ++lastCall;
  const answer = Promise.withResolvers<unknown>();
  unanswered.set(id, answer);
  send({ kind: 'call', call: id, name, input });
  return answer.promise.finally(() => unanswered.delete(id)) as Promise<Output<Name>>;
}

export const terminalChannel = {
  /** Frames sent while the hub is away are dropped, so that old keystrokes never arrive late. */
  send(frame: unknown): void {
    if (isOpen()) send({ kind: 'terminal', frame });
  },
  onFrame(listener: (frame: unknown) => void): () => void {
    return onFrame('terminal', ({ frame }) => listener(frame));
  },
  /** Calls back now if connected, and on each new connection, where the hub knows nothing of this view. */
  onConnect(listener: () => void): () => void {
    if (isOpen()) listener();
    return onFrame('hello', listener);
  },
};
