import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { readText } from '../../main/core/read-text';
import { api } from '../../shared/api';
import { MAX_REQUEST_BYTES } from '../../shared/limits';
import { Refusal } from '../../shared/refusal';
import type { Context } from '../context';

/** As git does, it lets the shell read the editor's name, which may hold arguments. */
function openInEditor(path: string): void {
  const editor = process.env.VISUAL || process.env.EDITOR || 'vi';
  const { status } = spawnSync('sh', ['-c', `${editor} "$1"`, 'sh', path], { stdio: 'inherit' });
  if (status !== 0) throw new Refusal('failed', `The editor (${editor}) failed, so nothing was saved.`);
}

export function register(program: Command, context: Context): void {
  program
    .command('state')
    .command('edit')
    .description('Edit the shared status in $EDITOR, and merge your changes')
    .option('--id <key>', 'a key that makes a repeat of this call do nothing twice')
    .action(async ({ id }: { id?: string }) => {
      context.requirePerson('edit the whole status');
      const { value } = await context.call('state.get', {});
      const folder = mkdtempSync(join(context.project().dataDir, 'edit-'));
      const path = join(folder, 'status.json');
      writeFileSync(path, `${JSON.stringify(value, null, 2)}\n`);
      try {
        openInEditor(path);
        const written = await context.call('state.merge', { text: readText(path, MAX_REQUEST_BYTES) ?? '', id });
        context.print(written, api['state.update'].cli?.print(written, {}) ?? '');
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        throw new Refusal(error.code, `${error.message} Your text is kept in ${path}.`, error.options);
      }
      rmSync(folder, { recursive: true });
    });
}
