export type RefusalCode =
  | 'invalid'
  | 'forbidden'
  | 'not_found'
  | 'conflict'
  | 'locked'
  | 'blocked'
  | 'too_large'
  | 'rate_limited'
  | 'untrusted'
  | 'no_hub'
  | 'timeout'
  | 'failed'
  | 'storage'
  | 'internal';

/** A refusal as it crosses HTTP, IPC, MCP and `team --json`. Details stand beside the code and message. */
export interface WireError {
  code: RefusalCode;
  message: string;
  [detail: string]: unknown;
}

export interface RefusalOptions {
  details?: Record<string, unknown>;
  /** Writes that outlive the refusal, such as its violation and its count. Runs after the rollback, and commits. */
  keep?: () => void;
}

/** An expected failure. Its message names the cause and the next step. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly options: RefusalOptions = {},
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function toWire(error: unknown): WireError {
  if (error instanceof Refusal) return { ...error.options.details, code: error.code, message: error.message };
  return { code: 'internal', message: messageOf(error) };
}

/** The code of a system's or SQLite's error, such as ENOSPC. It is empty where there is none. */
export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}
