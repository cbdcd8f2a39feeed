import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const [language, pace, teamScript] = process.argv.slice(2);
const MAX_DIFF_LINES = 6;

const style = (code) => (text) => `\x1b[${code}m${text}\x1b[0m`;
export const [bold, dim, red, green, yellow, cyan] = [1, 2, 31, 32, 33, 36].map(style);

export const t = (english, chinese) => (language === 'zh' ? chinese : english);
export const write = (text) => process.stdout.write(text);

/** One row, cut to the terminal's width. */
export function row(text) {
  let room = process.stdout.columns - 2;
  const fits = (piece) => {
    if (!piece.startsWith('\x1b')) room -= piece >= '\u2e80' ? 2 : 1;
    return room >= 0;
  };
  const kept = text.match(/\p{Cc}\[\d+m|./gu).filter(fits);
  write(`${kept.join('')}${room < 0 ? '…\x1b[0m' : ''}\r\n`);
}

const pause = (ms) => (pace === 'fast' ? undefined : setTimeout(ms));

/** Runs the real `team` command, as this agent. */
export function run(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [teamScript, ...args], { encoding: 'utf8' });
  return { ok: status === 0, text: (stdout || stderr).trim() };
}

export async function think(text) {
  write(`\r\n${cyan('•')} `);
  for (const letter of text) {
    write(letter);
    await pause(language === 'zh' ? 45 : 20);
  }
  write('\r\n');
  await pause(700);
}

export async function team(...args) {
  const { ok, text } = run(...args.map(String));
  const shown = args.map((word) => (/\s/.test(word) ? `"${word}"` : word));
  row(`${dim('$')} ${bold(`team ${shown[0]}`)} ${shown.slice(1).join(' ')}`);
  row(`  ${(ok ? dim : yellow)(text.split('\n')[0])}`);
  await pause(700);
}

const linesOf = (file) => (existsSync(file) ? readFileSync(file, 'utf8').split(/\r?\n/).filter(Boolean) : []);

/** Lays one folder of edits/ over the project, and shows the lines that differ. */
export async function edit(name) {
  const folder = fileURLToPath(new URL(`edits/${name}`, import.meta.url));
  for (const path of readdirSync(folder, { recursive: true }).sort()) {
    if (!statSync(join(folder, path)).isFile()) continue;
    const [before, after] = [path, join(folder, path)].map((file) =>
      linesOf(file).filter((line) => !line.startsWith('import')),
    );
    const changes = [
      ...before.filter((line) => !after.includes(line)).map((line) => red(`- ${line}`)),
      ...after.filter((line) => !before.includes(line)).map((line) => green(`+ ${line}`)),
    ];
    cpSync(join(folder, path), path);
    row(`${bold(before.length > 0 ? t('Edit', '编辑') : t('Write', '新建'))} ${path}`);
    for (const line of changes.slice(0, MAX_DIFF_LINES)) {
      row(`  ${line}`);
      await pause(220);
    }
    await pause(900);
  }
}
