import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { manualClock } from '../../../test/clock';
import { CHECK, landingHub, lines } from '../../../test/landing';
import { until } from '../../../test/team';
import type { ToolCall } from '../../shared/tool-call';

/** C's engine tells the hub of its tool calls. Its CLI is not installed, so the test makes them. */
async function withHolder() {
  const clock = manualClock();
  const t = await landingHub(`  C: { role: coder, engine: claude }\n${CHECK}`, { clock });
  await t.begin('T1', 'C', ['a.txt', 'src/**', 'package.json']);
  const use = async (agent: string, call: ToolCall, act: () => unknown) => {
    const denial = await t.hub.agents.gateOf(agent).starting(call);
    if (denial) return denial;
    await act();
    await t.hub.agents.gateOf(agent).ended(call);
    return undefined;
  };
  const shell = (agent: string, command: string, act = () => {}) =>
    use(agent, { kind: 'shell', tool: 'Bash', paths: [], command }, act);
  const edit = (path: string, text: string) =>
    use('C', { kind: 'edit', tool: 'Write', paths: [join(t.repo.root, path)] }, () => t.repo.write(path, text));
  const intrusion = () => t.hub.attention.list('landing_intruded')[0];
  const decide = (action: string) => t.call('attention.answer', { key: 'intruded:T1', action });
  await edit('a.txt', lines([1, 'holder']));
  return { t, clock, shell, edit, intrusion, decide };
}

const BOTH = lines([1, 'holder'], [12, 'outsider']);

describe('checkpoints', () => {
  it("takes the holder's edits, shell writes and formatter for its own", async () => {
    const { t, shell, intrusion } = await withHolder();
    t.repo.write('a.txt', lines([1, 'formatted']));
    await shell('C', 'node generate.js', () => t.repo.write('src/made.txt', 'made'));
    expect((await t.report('T1')).status).toBe('done');
    expect(intrusion()).toBeUndefined();
    expect(t.committed()).toEqual(['a.txt', 'src/made.txt']);
  });

  it("reports another agent's script, holds the commit, and restores either version", async () => {
    const { t, shell, edit, intrusion, decide } = await withHolder();
    await shell('B', 'node script.js', () => t.repo.write('a.txt', BOTH));
    expect(intrusion()?.title).toBe('T1: a.txt changed while C, who holds the lock, ran no tool.');
    expect(intrusion()?.detail).toContain('B ran a command');
    await edit('a.txt', lines([1, 'holder'], [6, 'later'], [12, 'outsider']));
    expect((await t.report('T1')).proof.stage).toBe('held');

    await decide('restore_holder');
    await until(() => t.hub.tasks.get('T1').status === 'done');
    expect(`${t.repo.git('show', 'HEAD:a.txt')}\n`).toBe(lines([1, 'holder'], [6, 'later']));
    const snapshots = await t.call('snapshot.list', { task: 'T1' });
    for (const [reason, text] of Object.entries({ outsider: BOTH, holder: lines([1, 'holder']) })) {
      await t.call('snapshot.restore', { snapshot: snapshots.find((one) => one.reason === reason)!.id });
      expect(t.repo.read('a.txt')).toBe(text);
    }
  });

  it('notices an edit while all agents are idle, and leaves it uncommitted once the person claims it', async () => {
    const { t, clock, intrusion, decide } = await withHolder();
    await clock.advance(5000);
    t.repo.write('a.txt', BOTH);
    await until(() => clock.advance(200).then(intrusion));
    await decide('claim_change');
    await t.report('T1');
    expect((await t.answer('T1', 'leave_out')).status).toBe('done');
    expect(`${t.repo.git('show', 'HEAD:a.txt')}\n`).toBe(lines([1, 'holder']));
    expect(t.repo.read('a.txt')).toBe(BOTH);
  });

  it('notices that a file is gone which the holder had made with a command', async () => {
    const { t, shell, edit, intrusion } = await withHolder();
    await shell('C', 'echo x > lib/new.txt', () => t.repo.write('lib/new.txt', 'x'));
    rmSync(join(t.repo.root, 'lib/new.txt'));
    await edit('lib/new.txt', 'again');
    expect(intrusion()?.title).toContain('lib/new.txt changed');
  });

  it('asks before it commits what the person has taken back out of a commit', async () => {
    const { t, edit } = await withHolder();
    t.repo.write('b.txt', lines([12, 'the person']));
    t.repo.git('commit', '-qm', 'Mine', 'b.txt');
    // A task's start looks at every file, here at a time when b.txt counts as long untouched.
    vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 1000);
    await t.begin('T2', 'B', []);
    vi.restoreAllMocks();
    t.repo.git('reset', '--soft', 'HEAD~');
    await edit('b.txt', lines([1, 'holder'], [12, 'the person']));
    await t.report('T1');
    expect(t.question('T1')?.title).toContain('b.txt held uncommitted changes');
  });

  it("offers no way to commit apart a claimed change of the holder's own lines", async () => {
    const { t, shell, decide } = await withHolder();
    await shell('B', 'make', () => t.repo.write('a.txt', lines([1, 'the person'])));
    await decide('claim_change');
    await t.report('T1');
    expect(t.question('T1')?.actions).toEqual(['include', 'send_back']);
  });

  it("lets any agent's install change a manifest, and commits the person's only when they say so", async () => {
    const { t, shell, intrusion, decide } = await withHolder();
    await shell('B', 'npm install', () => t.repo.write('package.json', lines()));
    expect(intrusion()).toBeUndefined();
    t.repo.write('package.json', lines([1, 'the person']));
    expect((await t.report('T1')).proof.stage).toBe('held');
    await decide('accept_change');
    await until(() => t.hub.tasks.get('T1').status === 'done');
    expect([t.committed(), t.repo.git('status', '--short')]).toEqual([['a.txt', 'package.json'], '']);
  });

  it('brings back what `git clean -fdx` and `git checkout .` took while the hub was down', async () => {
    const { t, edit, intrusion, decide } = await withHolder();
    await edit('src/new.txt', 'new');
    await t.hub.life.stop();
    t.repo.git('clean', '-fdx');
    t.repo.git('checkout', '-q', '.');
    await t.restart();
    await until(intrusion);
    await decide('restore_holder');
    expect([t.repo.read('a.txt'), t.repo.read('src/new.txt')]).toEqual([lines([1, 'holder']), 'new']);
  });

  it('does not blame an outsider for a tool that was running when the hub stopped', async () => {
    const { t } = await withHolder();
    await t.hub.agents.gateOf('C').starting({ kind: 'shell', tool: 'Bash', paths: [], command: 'make' });
    t.repo.write('src/made.txt', 'made');
    await t.restart();
    expect((await t.report('T1')).status).toBe('done');
  });
});
