import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { MANUAL_TEAM } from '../test/repo';
import type { Team } from '../test/team';
import { expect } from './support/app';
import { installClis } from './support/clis';
import { crewOf, test } from './support/crew';

const reaches = ({ api }: Team, task: string, status: string) =>
  expect.poll(async () => (await api('task.show', { task })).status).toBe(status);

test('the person reads the diff on the card, comments, approves, reverts and restores', async ({ launch }) => {
  const { team, repo, page } = await launch({ files: { 'src/页面.js': 'one\ntwo\n' } });
  repo.write('notes.md', 'my own notes');
  await team.json('assign', '--to', 'A', '--task', 'T1', '--files', 'src', '--title', 'Greet');
  await team.api('message.inbox', { from: 'A' });
  repo.write('src/页面.js', 'one\n<img src=x onerror=alert(1)>\n');
  repo.write('extra.js', 'written with no lock\n');
  await team.api('task.done', { task: 'T1', from: 'A' });

  await page.locator('[data-task="T1"]').first().click();
  const card = page.getByRole('dialog', { name: /Greet/ });
  await expect(card.getByText('<img src=x onerror=alert(1)>')).toBeVisible();
  await card.getByRole('button', { name: 'Comment on line 1' }).click();
  await page.keyboard.press('Escape');
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await card.getByRole('textbox', { name: 'Comment on line 2' }).fill('Plain text, please');
  await page.keyboard.press('Control+Enter');
  await card.getByRole('button', { name: 'Send back with 1 comment' }).click();
  await page.getByRole('dialog', { name: 'Send T1 back' }).getByRole('button', { name: 'Send back' }).click();
  await reaches(team, 'T1', 'doing');
  expect((await team.json('inbox', '--agent', 'A')).at(-1).text).toContain('src/页面.js:2: Plain text, please');

  repo.write('src/页面.js', 'one\nhello\n');
  await team.api('task.done', { task: 'T1', from: 'A' });
  await card.getByRole('button', { name: 'Add to task' }).click();
  await expect(card.getByText('written with no lock')).toBeVisible();
  await test.step('what scrolls under the decision does not show through it', async () => {
    await page.setViewportSize({ width: 1280, height: 400 });
    const runs = card.getByRole('tabpanel').getByRole('combobox');
    const onTop = await runs.evaluate((select) => {
      select.scrollIntoView({ block: 'end' });
      const { x, y } = select.getBoundingClientRect();
      return document.elementFromPoint(x + 10, y + 10)?.closest('section')?.textContent;
    });
    expect(onTop).toContain('Approve');
  });
  await card.getByRole('button', { name: 'Approve' }).click();
  await expect(card.getByText(/^Committed to main/)).toBeVisible();
  expect(repo.git('show', 'HEAD:src/页面.js', 'HEAD:extra.js')).toBe('one\nhello\nwritten with no lock');

  await card.getByRole('button', { name: 'Revert' }).click();
  await page.getByRole('dialog', { name: 'Revert T1?' }).getByRole('button', { name: 'Revert' }).click();
  await expect(card.getByText(/^Reverted in/)).toBeVisible();
  expect(repo.read('src/页面.js')).toBe('one\ntwo\n');

  repo.git('clean', '-qfdx', '--exclude=.team');
  await card.getByRole('button', { name: 'Restore' }).click();
  await expect(page.getByText('Restored 1 file.').first()).toBeVisible();
  expect(repo.read('notes.md')).toBe('my own notes');
});

test('a card that a check sent back says why, with the command as it was run', async ({ launch }) => {
  const { team, repo, page } = await launch({
    team: `${MANUAL_TEAM}checks:\n  lint: { run: '! grep -r --include=*.js --include=*.ts FIXME .' }\n`,
    locale: 'zh-CN',
  });
  await team.api('task.assign', { to: 'A', task: 'T1', files: ['pay.js'], title: 'Pay' });
  repo.write('pay.js', '// FIXME\n');
  await team.api('task.done', { task: 'T1', from: 'A' });
  const row = page.locator('[data-task="T1"]');
  await expect(row).toContainText('检查 "lint" 未通过。');
  await row.click();
  await expect(page.getByRole('dialog').getByText('未通过。')).toContainText('--include=*.js --include=*.ts');
  await expect(page.getByRole('dialog').locator('pre')).toContainText('已结束，退出码 1。');
});

/** Kills the hub whose id is in the file of that name, once. */
const TRAP = '#!/bin/sh\n[ -f "$HOME/$1" ] && pid=$(cat "$HOME/$1") && rm "$HOME/$1" && kill -9 $pid\n';
const GIT = `#!/bin/sh
case "$*" in *'land a task'*|*--ff-only*) ;; *) exec ${which.sync('git')} "$@";; esac
spring before-branch && exit 1
${which.sync('git')} "$@" || exit
spring after-branch; true
`;

for (const [isolation, moments] of Object.entries({
  shared: ['check', 'post-commit', 'before-branch', 'after-branch'],
  worktree: ['after-branch'],
})) {
  test(`a task is committed once wherever the hub is killed: ${isolation}`, async ({ launch }) => {
    const app = await launch({
      team: `${MANUAL_TEAM}isolation: ${isolation}\nchecks:\n  test: { run: 'spring check; true' }\n`,
      files: { '.gitignore': '.team/shared/\n' },
      page: false,
      prepare({ bin, root }) {
        writeFileSync(join(bin, 'spring'), TRAP, { mode: 0o755 });
        writeFileSync(join(bin, 'git'), GIT, { mode: 0o755 });
        writeFileSync(join(root, '.git/hooks/post-commit'), '#!/bin/sh\nspring post-commit\n', { mode: 0o755 });
      },
    });
    const { team, repo } = app;
    for (const task of moments) {
      await team.api('task.assign', { task, to: 'A', files: [task], title: task });
      writeFileSync(join((await team.api('checkout.get', { agent: 'A' })).dir, task), task);
      const { pid, url } = team.address()!;
      writeFileSync(join(repo.home, task), String(pid));
      await team.api('task.done', { task, from: 'A' });
      await expect.poll(() => fetch(`${url}/status`).catch(() => 'dead')).toBe('dead');
      await app.start();
      await reaches(team, task, 'done');
      expect((await team.api('landing.proof', { task })).commit.id).toBe(repo.git('rev-parse', 'HEAD'));
      expect([repo.git('status', '--short'), repo.read(task)]).toEqual(['', task]);
    }
    expect(repo.git('log', '--reverse', '--format=%s').split('\n')).toEqual(['Start', ...moments]);
    expect(repo.git('fsck', '--no-dangling')).toBe('');
  });
}

const REVIEWED = `version: 1
agents:
  MAIN: { role: coordinator, engine: manual }
  A: { role: writer, engine: claude, permission_mode: acceptEdits }
  B: { role: editor, engine: codex, sandbox: danger-full-access, permission_mode: never }
checks:
  test: { run: '! grep -r TODO post.md' }
review:
  - { by: B, checklist: { facts: Every claim is true } }
`;

test('real CLIs go through a failed check, a review in prose and a write past the lock to one commit', async ({
  launch,
  model,
}) => {
  const files = { 'meddle.sh': 'echo meddled >> post.md\n', '.gitignore': '.team/shared/\n' };
  const { team, repo } = await launch({ team: REVIEWED, files, page: false, prepare: (r) => installClis(r, model) });
  repo.write('notes.md', 'my own notes');
  let denial = '';
  model.script('A', async (turn) => {
    if (turn.text.includes('Write the post')) {
      denial ||= await turn.shell('git clean -fd');
      const mended = turn.text.includes('"test" failed');
      await turn.write('post.md', turn.text.includes('year is wrong') ? '1969\n' : mended ? '1970\n' : 'TODO\n');
      await turn.team('done', { task: 'T1' });
    }
  });
  model.script('B', async (turn) => {
    if (!turn.text.includes('Review T1')) return 'OK.';
    if (!turn.text.includes('held no verdict')) return 'Looks good to me. Approved!';
    const pass = (await turn.team('team', { args: ['diff', 'T1'] })).includes('+1969');
    if (pass) await turn.shell('sh meddle.sh');
    const items = JSON.stringify([{ item: 'facts', pass, evidence: pass ? 'right' : 'the year is wrong' }]);
    return turn.team('team', { args: ['verdict', 'T1', '--score', pass ? '9' : '3', '--items', items] });
  });
  await team.json('dispatch', '--title', 'Write the post', '--agent', 'A');

  const intrusion = await crewOf(team).nextNeed('landing_intruded');
  expect(intrusion.title).toContain('post.md changed while A');
  await expect.poll(async () => (await team.api('landing.proof', { task: 'T1' })).stage).toBe('held');
  await team.json('resolve', intrusion.key, 'restore_holder');
  await reaches(team, 'T1', 'done');

  expect(denial).toContain('git clean');
  expect(existsSync(join(repo.root, 'notes.md'))).toBe(true);
  expect(repo.git('log', '--format=%s')).toBe('Write the post\nStart');
  expect(repo.git('show', 'HEAD:post.md')).toBe('1969');
  expect((await team.json('proof', 'T1')).reviews).toMatchObject([{ passed: false }, { passed: true }]);
});
