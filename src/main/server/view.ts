import type { HubEvent } from '../../shared/api';
import type { HubFrame, ViewFrame } from '../../shared/frames';
import { toWire } from '../../shared/refusal';
import { type Dispatcher, specs } from '../core/commands';
import { PERSON } from '../core/identity';
import type { Store } from '../store/store';

/** One window or browser tab, on whatever carries its frames. */
export interface View {
  receive(frame: ViewFrame): void;
  close(): void;
}

export type OpenView = (send: (frame: HubFrame) => void) => View;

/** The lobby has only commands. */
interface Behind {
  dispatcher: Dispatcher;
  store?: Store;
  terminals?: { connect(send: (frame: unknown) => void): { receive(frame: unknown): void; close(): void } };
}

const FRAME_MS = 16;
const MAX_EVENTS_PER_FRAME = 100;

const refreshOn = Object.fromEntries(
  Object.entries(specs).flatMap(([name, spec]) => (spec.refreshOn ? [[name, spec.refreshOn]] : [])),
);

/** Sends committed events at frame rate, so that a flood of them costs a view no more than a trickle. */
function streamEvents(store: Store, send: (frame: HubFrame) => void): () => void {
  let waiting: HubEvent[] = [];
  let timer: NodeJS.Timeout | undefined;
  let flushedAt = 0;
  const flush = (): void => {
    flushedAt = performance.now();
    const types = [...new Set(waiting.map(({ type }) => type))];
    send({ kind: 'events', seq: waiting.at(-1)?.seq ?? 0, types, events: waiting.slice(-MAX_EVENTS_PER_FRAME) });
    waiting = [];
  };
  const leave = store.after('*', (event) => {
    if (waiting.push(event) === 1) timer = setTimeout(flush, Math.max(0, flushedAt + FRAME_MS - performance.now()));
  });
  const leaveDisk = store.disk.onChange(() =>
    send({ kind: 'events', seq: store.lastSeq, types: ['attention.raised'], events: [] }),
  );
  return () => {
    leave();
    leaveDisk();
    clearTimeout(timer);
  };
}

export function viewsOf({ dispatcher, store, terminals }: Behind): OpenView {
  return (transport) => {
    const closed = new AbortController();
    const send = (frame: HubFrame): void => {
      if (!closed.signal.aborted) transport(frame);
    };
    send({ kind: 'hello', place: store ? 'project' : 'lobby', seq: store?.lastSeq ?? 0, refreshOn });
    const stopEvents = store && streamEvents(store, send);
    const screens = terminals?.connect((frame) => send({ kind: 'terminal', frame }));
    return {
      receive(frame) {
        if (frame.kind === 'terminal') return screens?.receive(frame.frame);
        const { call, name, input } = frame;
        dispatcher.dispatch(name, input ?? {}, { caller: PERSON, signal: closed.signal }).then(
          (output) => send({ kind: 'result', call, output }),
          (error: unknown) => send({ kind: 'refused', call, error: toWire(error) }),
        );
      },
      close() {
        closed.abort();
        stopEvents?.();
        screens?.close();
      },
    };
  };
}
