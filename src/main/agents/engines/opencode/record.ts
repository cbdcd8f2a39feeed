import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { open, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { launchable } from '../../../core/launchable';
import type { Conversation, Launch } from '../engine';

const EXPORT_TIMEOUT_MS = 60_000;

interface Exported {
  messages: { info: { role: string }; parts: { text?: string }[] }[];
}

/** OpenCode keeps conversations in a database of its own, and `export` is the public way to read one. */
export async function incoming({ id }: Conversation, { program, cwd, env, dir }: Launch): Promise<string[]> {
  // It exits without waiting for a pipe to empty, so a long conversation arrives whole only in a file.
  const path = join(dir, 'export.json');
  const file = await open(path, 'w', 0o600);
  try {
    const options = { cwd, env, timeout: EXPORT_TIMEOUT_MS };
    const [code] = await once(
      spawn(...launchable(program, ['export', id]), { ...options, stdio: ['ignore', file.fd, 'ignore'] }),
      'exit',
    );
    if (code !== 0) throw new Error(`\`opencode export ${id}\` failed.`);
    const { messages } = JSON.parse(await readFile(path, 'utf8')) as Exported;
    return messages.flatMap(({ info, parts }) => (info.role === 'user' ? parts.map(({ text }) => text ?? '') : []));
  } finally {
    await file.close();
    await rm(path, { force: true });
  }
}
