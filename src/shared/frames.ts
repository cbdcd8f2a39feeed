import type { HubEvent } from './api';
import type { WireError } from './refusal';

/** What a view sends to the hub. IPC and WebSocket carry the same frames. */
export type ViewFrame =
  { kind: 'call'; call: number; name: string; input: unknown } | { kind: 'terminal'; frame: unknown };

/** What the hub sends to a view. */
export type HubFrame =
  /** First on every connection. `refreshOn` tells, for each read, which events outdate its answer. */
  | { kind: 'hello'; place: 'project' | 'lobby'; seq: number; refreshOn: Record<string, readonly string[]> }
  | { kind: 'result'; call: number; output: unknown }
  | { kind: 'refused'; call: number; error: WireError }
  /** Committed events in order, a batch per frame. After a flood only the last ones come, but `types` names all. */
  | { kind: 'events'; seq: number; types: string[]; events: HubEvent[] }
  | { kind: 'terminal'; frame: unknown };

/** The line to the hub, which the preload puts on `window.bullpen`. */
export interface Bridge {
  send(frame: ViewFrame): void;
  /** The connection lasts as long as the page. */
  connect(onFrame: (frame: HubFrame) => void): void;
  /** Brings the window to the front, which `window.focus()` does not do in Electron. */
  raise(): void;
}
