import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import type { Env } from '../../../core/environment';
import { configDir } from './account';

/** What a running Claude Code says about itself. The file is internal, so every part may be missing. */
export interface Presence {
  status?: string;
  messagingSocketPath?: string;
}

export function presencePath(env: Env, pid: number): string {
  return join(configDir(env), 'sessions', `${pid}.json`);
}

export function readPresence(path: string): Presence | undefined {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch {
    // It is not there yet, or is being rewritten.
    return undefined;
  }
}

/** Sends a prompt to the session's inbox, which answers no dialog, runs no command and leaves a draft alone. */
export function sendToInbox(socketPath: string, content: string): Promise<boolean> {
  return new Promise((resolve) => {
    const line = `${JSON.stringify({ type: 'user', message: { role: 'user', content } })}\n`;
    const socket = connect(socketPath, () => socket.end(line, () => resolve(true)));
    socket.on('error', () => resolve(false)).resume();
  });
}
