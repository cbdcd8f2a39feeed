import { appendFileSync, renameSync, statSync } from 'node:fs';

const MAX_LOG_BYTES = 5 * 1024 * 1024;
const TOKEN = /bp_[\w-]+\.[\w-]+/g;

export interface Log {
  readonly path: string;
  info(text: string): void;
  error(what: string, error: unknown): void;
  /** Lets work go on unawaited, and logs it if it fails. */
  background(what: string, work: Promise<unknown>): void;
}

/** Hides Bullpen's tokens in text that is about to be stored or shown. */
export function hideTokens(text: string): string {
  return text.replace(TOKEN, 'bp_[hidden]');
}

export function createLog(path: string): Log {
  const write = (level: string, text: string): void => {
    const line = `${new Date().toISOString()} ${level} ${hideTokens(text)}\n`;
    try {
      if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_LOG_BYTES) renameSync(path, `${path}.1`);
      appendFileSync(path, line);
    } catch {
      // A full disk must not turn one failure into two.
    }
  };
  const error = (what: string, cause: unknown): void =>
    write('ERROR', `${what}: ${cause instanceof Error ? cause.stack : String(cause)}`);
  return {
    path,
    info: (text) => write('INFO', text),
    error,
    background: (what, work) => void work.catch((cause: unknown) => error(what, cause)),
  };
}
