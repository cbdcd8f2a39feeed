import { parseDocument } from 'yaml';
import { teamIn } from '../test/team';
import { expect } from './support/app';
import { installClis } from './support/clis';
import { crewOf, test } from './support/crew';

const CHECKLIST = ['hook', 'structure', 'data', 'terms', 'ending', 'accuracy', 'platform'];
const [DRAFT, REVISED] = ['We made a thing.', 'Exports now take 2 s, not 40.'];

test('the studio writes, fails a review, revises and commits, with nobody stepping in', async ({ launch, model }) => {
  const { team, repo } = await launch({
    team: null,
    page: false,
    async prepare(repo) {
      installClis(repo, model);
      await teamIn(repo).json('init', '--template', 'studio');
      const settings = parseDocument(repo.read('.team/team.yaml'));
      settings.setIn(['agents', 'coder', 'engine'], 'manual');
      settings.setIn(['agents', 'writer', 'permission_mode'], 'acceptEdits');
      settings.setIn(['agents', 'writer', 'skills'], ['house-style']);
      settings.setIn(['agents', 'writer', 'mcp'], { archive: { command: ['team', 'mcp'] } });
      repo.write('.team/team.yaml', String(settings));
    },
  });

  model.script('coordinator', async (turn) => {
    if (turn.text.includes('Announce')) await turn.team('team', { args: ['dispatch', '--title', '写一条推文'] });
    if (turn.text.includes('T1 is accepted')) await turn.team('say', { to: ['human'], text: 'It is in post.md.' });
  });
  model.script('writer', async (turn) => {
    if (turn.text.includes('came back')) await turn.edit('post.md', DRAFT, REVISED);
    else await turn.write('post.md', `${DRAFT}\n`);
    await turn.team('done', { task: 'T1', text: 'The post is in post.md.' });
  });
  const refusals: string[] = [];
  model.script('strategist', async (turn) => {
    // At first it answers in prose, and then it makes up an item, as real models do.
    if (!turn.text.includes('no verdict') && refusals.length === 0) return 'Looks good to me!';
    const verdict = (score: number, items: object[]) =>
      turn.team('team', { args: ['verdict', 'T1', '--score', String(score), '--items', JSON.stringify(items)] });
    if (refusals.length === 0) refusals.push(await verdict(9, [{ item: 'vibe', pass: true, evidence: 'Nice' }]));
    const revised = (await turn.team('team', { args: ['diff', 'T1'] })).includes(REVISED);
    const items = CHECKLIST.map((item) =>
      item === 'data' && !revised
        ? { item, pass: false, evidence: 'It gives no figure' }
        : { item, pass: true, evidence: 'Met' },
    );
    await verdict(revised ? 9 : 4, items);
  });

  const crew = crewOf(team);
  await crew.say('coordinator', 'Announce the faster export');
  expect((await crew.nextNeed('mail')).detail).toBe('It is in post.md.');

  expect(await team.api('task.show', { task: 'T1' })).toMatchObject({
    status: 'done',
    owner: 'writer',
    unchecked: false,
    route: { keyword: '推文' },
    outputs: ['post.md'],
  });
  expect((await team.api('landing.proof', { task: 'T1' })).reviews).toMatchObject([
    { reviewer: 'strategist', passed: false, score: 4 },
    { reviewer: 'strategist', passed: true, score: 9 },
  ]);
  expect(refusals[0]).toContain(CHECKLIST.join(', '));
  expect(repo.git('show', 'HEAD:post.md')).toBe(REVISED);
  expect(model.timesSeen('writer', 'data: It gives no figure')).toBe(1);

  const last = (agent: string) => model.requestsOf(agent).at(-1)!;
  const writer = last('writer');
  expect(model.timesSeen('writer', '# Writing for X')).toBe(1);
  expect(JSON.stringify(writer.body)).not.toMatch(/Writing for (a WeChat|RedNote)/);
  expect(writer.system).toMatch(/You write the copy[\s\S]*house-style/);
  expect(JSON.stringify(writer.body)).toContain('mcp__archive__');
  expect(['coordinator', 'writer', 'strategist'].map((agent) => last(agent).model.split('-')[1])).toEqual([
    'opus',
    'opus',
    'haiku',
  ]);
});
