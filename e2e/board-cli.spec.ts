import { teamIn } from '../test/team';
import { expect, test } from './support/app';

test('a script runs the board and the typed messages through `team`', async ({ launch }) => {
  const { team, repo } = await launch({
    team: null,
    page: false,
    files: { 'doc.md': 'A design\n', 'src/api.py': 'old\n' },
    prepare: async (place) => void (await teamIn(place).json('init', '--engine', 'manual')),
  });
  const { json } = team;
  const words = (line: string) => line.match(/"[^"]*"|\S+/g)!.map((word) => word.replaceAll('"', ''));
  const run = (line: string) => json(...words(line));
  const refused = async (line: string) => {
    const { stdout, exitCode } = await team.run([...words(line), '--json']);
    return `${exitCode} ${JSON.parse(stdout).error?.code}`;
  };
  const inbox = (agent: string) => run(`inbox --agent ${agent}`);
  const show = (task: string) => team.api('task.show', { task });

  await test.step('a design goes round for review', async () => {
    const review = await run('review --from MAIN --to A,B,C,D --task DESIGN --file doc.md');
    const report = await run('report --from c --task DESIGN --text "An index is missing"');
    expect(await inbox('MAIN')).toMatchObject([{ id: report.id, type: 'report', from: 'C', corr: review.id }]);
    await run('verify --from MAIN --task DESIGN --text Added');
    expect(await inbox('D')).toMatchObject([{ type: 'review' }, { type: 'verify', task: 'DESIGN' }]);
    expect(await refused('verify --from A --to B --task DESIGN --text x')).toBe('1 forbidden');
    expect(await run('task update DESIGN --status done')).toMatchObject({ status: 'done', unchecked: true });
  });

  await test.step('work is handed out, in order', async () => {
    const assign = 'assign --from MAIN --to B --task T1 --files "src/*" --success-criteria "Tests pass" --id once';
    const assigned = await run(assign);
    expect(assigned).toMatchObject({
      id: 'T1',
      status: 'todo',
      owner: 'B',
      files: ['src/*'],
      dependencies: [],
      percent: 0,
    });
    expect(await run(assign)).toEqual(assigned);
    const routed = await run('dispatch --title 登录页面 --dependencies T1 --deadline 2020-01-01');
    expect(routed).toMatchObject({ id: 'T2', status: 'todo', owner: 'A' });
    expect((await team.run(['why', 'T2'])).stdout).toContain('waits for T1');
    expect(await run('task check-overdue --mark')).toMatchObject([
      { id: 'T2', flags: { overdue: expect.any(String) } },
    ]);
    expect(await refused('task update T1 --dependencies T2')).toBe('1 invalid');
    expect(await refused('assign --from A --to B --task T9')).toBe('1 forbidden');
    expect(await refused('task show T9')).toBe('1 not_found');
    expect((await team.run(words('progress --task T1 --percent 150'))).exitCode).not.toBe(0);
    expect((await inbox('B')).at(-1)).toMatchObject({ type: 'assign', from: 'MAIN', task: 'T1' });
    expect((await show('T1')).status).toBe('doing');
  });

  await test.step('the owner asks, reports and announces a change', async () => {
    const question = await run('clarify --from B --task T1 --text "Which port?"');
    await run('answer --from MAIN --task T1 --text 8080');
    expect((await inbox('B')).at(-1)).toMatchObject({ type: 'answer', corr: question.id, text: '8080' });
    const env = { TEAM_TOKEN: (await team.run(['token', 'B'])).stdout.trim() };
    await team.run(words('progress --task T1 --percent 50 --step "implementing API"'), { env });
    expect(await run('task show T1')).toMatchObject({
      percent: 50,
      logs: expect.arrayContaining([expect.objectContaining({ by: 'B', text: '50% implementing API' })]),
    });
    const change = await run('notify --from B --task T1 --interface "POST /api/login" -c modify');
    expect(change).toMatchObject({ to: ['A'], tasks: ['T2'] });
    repo.write('src/api.py', 'new\n');
    expect(await run('done --from B --task T1 --text "Login is there"')).toMatchObject({ status: 'review' });
    expect((await inbox('MAIN')).at(-1)).toMatchObject({ type: 'done', from: 'B', text: 'Login is there' });

    await team.kill();
    await team.up();
    await expect.poll(async () => (await team.api('landing.proof', { task: 'T1' })).stage).toBe('asking');
    await run('approve T1');
    await expect.poll(async () => (await show('T2')).dispatch).toBe('sent');
    expect((await inbox('A')).at(-1).text).toMatch(/Login is there\n +Output: src\/api\.py/);
    expect(await refused('done --from A --task T2')).toBe('1 blocked');
    await run(`ack ${change.id}`);
    expect(await run('done --from A --task T2')).toMatchObject({ status: 'review' });
  });

  await test.step('a free task is claimed once, and failed', async () => {
    const { id } = await run('task create --title Backup --brief Nightly');
    const claims = await Promise.all(['C', 'D'].map((agent) => refused(`task claim ${id} --from ${agent}`)));
    expect(claims.toSorted()).toEqual(['0 undefined', '1 conflict']);
    await run(`fail --from ${(await show(id)).owner} --task ${id} --reason "No disk"`);
    expect((await inbox('MAIN')).at(-1)).toMatchObject({ type: 'fail', text: 'No disk' });
    expect(await refused(`dispatch ${id} --wait --timeout 0.1`)).toBe('1 timeout');
  });

  await expect
    .poll(async () => (await run('task list')).map((task: { status: string }) => task.status))
    .toEqual(['done', 'done', 'done', 'todo']);
  expect((await team.run(['board'])).stdout).toMatch(/To do \(1\)\n +T3 .*Backup[\s\S]*Done \(3\)/);
  await expect.poll(() => repo.read('.team/shared/queue.md')).toContain('- [x] **T2** 登录页面');
});
