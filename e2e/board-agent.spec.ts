import { expect } from './support/app';
import { installClis } from './support/clis';
import { crewOf, test } from './support/crew';

const TEAM = `version: 1
remind_after: 0.2
board: { pull: owned }
agents:
  MAIN: { role: coordinator, engine: manual }
  A: { role: frontend, engine: claude }
  B: { role: backend, engine: manual }
`;

test('a forgetful agent is continued, then replaced, and pulls its next task', async ({ launch, model }) => {
  const { team } = await launch({ team: TEAM, page: false, prepare: (repo) => installClis(repo, model) });
  const crew = crewOf(team);
  const show = (task: string) => team.api('task.show', { task });
  let late = '';
  model.script('A', async (turn) => {
    if (!turn.text.includes('Task T2')) return 'All finished, I believe.';
    late = await turn.team('done', { task: 'T1' });
    await turn.team('done', { task: 'T2' });
  });
  for (const title of ['Forgotten', 'Next']) await team.api('task.create', { title, owner: 'A' });

  const { key, actions, detail } = await crew.nextNeed('unreported');
  expect({ actions, detail }).toEqual({
    actions: ['finish', 'continue', 'reassign'],
    detail: 'All finished, I believe.',
  });
  expect(model.timesSeen('A', 'T1 is still in Doing')).toBe(1);
  expect(await show('T2')).toMatchObject({ status: 'todo', dispatch: null });

  await team.json('resolve', key, 'continue');
  await crew.nextNeed('unreported');
  expect(model.timesSeen('A', 'T1 is still in Doing')).toBe(2);

  await team.json('resolve', key, 'reassign', 'B');
  await expect.poll(async () => (await show('T2')).status).toBe('done');
  expect(late).toContain('T1 belongs to B');
  expect(await team.json('inbox', '--agent', 'B')).toMatchObject([{ type: 'assign', task: 'T1' }]);
});
