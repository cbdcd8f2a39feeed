/**
 * The process that holds the mirrors, so that parsing never stalls the hub. Tests run it from source, which is why
 * it and the files that it loads name their imports in full.
 */
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { hideTokens } from '../core/log.ts';
import { writeWhole } from '../core/write-whole.ts';
import { costOf } from './escapes.ts';

import { Mirror } from './mirror.ts';
import type { Addressed, FromMirror, Snapshot, ToMirror } from './mirror-protocol';

/** Screens are also saved when the hub stops or is killed, so this only bounds what a power cut loses. */
const SAVE_AFTER_MS = 60_000;

interface Held {
  mirror: Mirror;
  file: string;
  saving?: NodeJS.Timeout;
}

const held = new Map<string, Held>();

function tell(id: string, message: FromMirror): void {
  // The callback takes the error of a hub that has just died, which `disconnect` deals with.
  if (process.connected) process.send?.({ ...message, id }, () => undefined);
}

/** Scrollback that cannot be read or saved is no reason to take the live screens down. */
function orReport(work: () => void): void {
  try {
    work();
  } catch (error) {
    console.error(error);
  }
}

function save(entry: Held): void {
  entry.saving = undefined;
  const text = hideTokens(JSON.stringify(entry.mirror.snapshot(true)));
  orReport(() => writeWhole(entry.file, text, { mode: 0o600 }));
}

function restore({ mirror, file }: Held): void {
  if (!existsSync(file)) return;
  const saved = JSON.parse(readFileSync(file, 'utf8')) as Snapshot;
  mirror.resize(saved);
  mirror.write(saved.data);
}

function receive(message: Addressed<ToMirror>): void {
  const { id } = message;
  if (message.type === 'create') {
    const created = { mirror: new Mirror(message, (told) => tell(id, told)), file: message.file };
    held.set(id, created);
    orReport(() => restore(created));
    created.mirror.resize(message);
  }
  const entry = held.get(id);
  if (!entry) return;
  const { mirror } = entry;
  switch (message.type) {
    case 'write':
      mirror.write(message.data);
      tell(id, { type: 'parsed', chars: costOf(message.data), bracketedPaste: mirror.bracketedPaste });
      entry.saving ??= setTimeout(save, SAVE_AFTER_MS, entry);
      break;
    case 'resize':
      mirror.resize(message);
      break;
    case 'colors':
      mirror.colors = message;
      break;
    case 'renew':
      mirror.renew();
      break;
    case 'ask':
      tell(id, { type: 'answer', value: mirror[message.what](message.scrollback) });
      break;
    case 'remove':
      clearTimeout(entry.saving);
      mirror.dispose();
      held.delete(id);
      rmSync(entry.file, { force: true });
      break;
  }
}

process.on('message', receive);
process.on('disconnect', () => {
  for (const entry of held.values()) if (entry.saving) save(entry);
  process.exit(0);
});
// The hub may have been the only reader of the errors.
process.stderr.on('error', () => undefined);
