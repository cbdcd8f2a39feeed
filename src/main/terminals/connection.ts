import { z } from 'zod';
import { MAX_REQUEST_BYTES } from '../../shared/limits';
import type { TerminalRequest, TerminalUpdate } from '../../shared/terminal-frames';
import { keysIn } from './escapes';
import type { Screen } from './screen';
import type { Screens } from './screens';
import { Watcher } from './watcher';

const MAX_CELLS_A_SIDE = 1000;

const id = z.string();
const cells = z.int().transform((count) => Math.max(2, Math.min(count, MAX_CELLS_A_SIDE)));
const color = z.string().regex(/^#[0-9a-f]{6}$/i);
const requestSchema: z.ZodType<TerminalRequest> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('watch'), id, cols: cells, rows: cells }),
  z.object({ type: z.literal(['unwatch', 'ack']), id }),
  z.object({ type: z.literal('input'), id, data: z.string().max(MAX_REQUEST_BYTES), binary: z.boolean().optional() }),
  z.object({ type: z.literal('colors'), foreground: color, background: color }),
]);

export interface Connection {
  receive(frame: unknown): void;
  close(): void;
}

/** Serves one view. A frame that makes no sense, such as one for a shell that has just closed, is dropped. */
export function connectView(
  screens: Screens,
  screenOf: (id: string) => Screen | undefined,
  send: (update: TerminalUpdate) => void,
): Connection {
  const watchers = new Map<string, Watcher>();

  const unwatch = (id: string): void => {
    watchers.get(id)?.close();
    watchers.delete(id);
  };

  const watch = (id: string, size: Watcher['size']): void => {
    const screen = screenOf(id);
    if (watchers.get(id)?.screen !== screen) unwatch(id);
    if (!screen) return;
    screen.resize(size);
    const watcher = watchers.get(id) ?? new Watcher(screen, size, send);
    watcher.size = size;
    watchers.set(id, watcher);
  };

  const noteTyping = (id: string): void => {
    for (const [watched, watcher] of watchers) {
      if (watched === id) watcher.typed();
      else watcher.typedBeside();
    }
  };

  return {
    receive(frame) {
      const request = requestSchema.safeParse(frame).data;
      switch (request?.type) {
        case 'watch':
          return watch(request.id, { cols: request.cols, rows: request.rows });
        case 'unwatch':
          return unwatch(request.id);
        case 'ack':
          return watchers.get(request.id)?.acknowledge();
        case 'input':
          if (keysIn(request.data)) noteTyping(request.id);
          return screenOf(request.id)?.input(request.data, request.binary);
        case 'colors':
          return screens.setColors({ foreground: request.foreground, background: request.background });
      }
    },
    close() {
      for (const id of watchers.keys()) unwatch(id);
    },
  };
}
