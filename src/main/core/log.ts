import { appendFileSync, renameSync } from 'node:fs';
import { sizeOf } from './file-size.ts';

const MAX_LOG_BYTES = 5 * 1024 * 1024;
/** It also matches a word with no signature, so that a long one is passed once. */
const TOKEN = /bp_[\w-]+(\.[\w-]+)?/g;
const NAMES_A_KEY = /(key|token|secret|passw(or)?d|authorization|cookie|_pat)$/i;
/** The last word, as after "Bearer". A short one may be any word, and a path is no secret. */
const KEY = /(?:^| )(?![/~])([!#-[\]-~]{12,})$/;
const PASSWORD_IN_URL = /:\/\/[^\s:/@]*:([\w%+=.~-]{12,})@/;
const keys = new Set<string>();

export interface Log {
  readonly path: string;
  info(text: string): void;
  error(what: string, error: unknown): void;
  /** Lets work go on unawaited, and logs it if it fails. */
  background(what: string, work: Promise<unknown>): void;
}

/** Notes the API keys and passwords among variables or headers, to be hidden like tokens from now on. */
export function noteKeys(variables: Readonly<Record<string, string | undefined>> = {}): void {
  for (const [name, value = ''] of Object.entries(variables)) {
    const key = (NAMES_A_KEY.test(name) ? KEY : PASSWORD_IN_URL).exec(value)?.[1];
    if (key && /\D/.test(key)) keys.add(key);
  }
}
noteKeys(process.env);

/** The noted keys as variables, for a helper process that stores text too. */
export function keysAsVariables(): Record<string, string> {
  return Object.fromEntries([...keys].map((key, index) => [`BULLPEN_${index}_KEY`, key]));
}

/** Hides Bullpen's tokens and the noted keys in text that is about to be stored or shown. `fill` keeps its length. */
export function hideTokens(text: string, fill = ''): string {
  let shown = text.replace(TOKEN, (word, signed) =>
    signed && word.length > 11 ? 'bp_[hidden]'.padEnd(word.length, fill) : word,
  );
  for (const key of keys) shown = shown.replaceAll(key, '[hidden]'.padEnd(key.length, fill));
  return shown;
}

export function createLog(path: string, onError?: (cause: unknown) => void): Log {
  const write = (level: string, text: string): void => {
    const line = `${new Date().toISOString()} ${level} ${hideTokens(text)}\n`;
    try {
      if (sizeOf(path) > MAX_LOG_BYTES) renameSync(path, `${path}.1`);
      appendFileSync(path, line);
    } catch {
      // A full disk must not turn one failure into two.
    }
  };
  const error = (what: string, cause: unknown): void => {
    write('ERROR', `${what}: ${cause instanceof Error ? cause.stack : String(cause)}`);
    onError?.(cause);
  };
  return {
    path,
    info: (text) => write('INFO', text),
    error,
    background: (what, work) => void work.catch((cause: unknown) => error(what, cause)),
  };
}
