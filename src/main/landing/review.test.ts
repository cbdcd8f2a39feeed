import { describe, expect, it } from 'vitest';
import { landingHub, lines } from '../../../test/landing';
import { landingCommands } from '../../shared/api/landing';

const RULE = `review:\n  - { by: backend, rounds: 2, checklist: { hook: It opens well, facts: It is true } }\n`;

async function inReview(settings = RULE, author = 'A') {
  const t = await landingHub(settings);
  await t.begin('T1', author, ['a.txt']);
  await t.edit(author, 'a.txt', lines([1, 'draft']));
  await t.report('T1');
  const verdict = async (facts: boolean, by = 'B') => {
    const items = [
      { item: 'Facts', pass: facts, evidence: facts ? 'checked' : 'the year is wrong' },
      { item: 'hook', pass: true, evidence: 'line 1' },
    ];
    await t.as(by)('landing.verdict', { task: 'T1', score: facts ? 9 : 4, items });
    return t.rest('T1');
  };
  return { t, verdict };
}

describe('review by assertion', () => {
  it('lets no agent change whose work it is, and asks the person who gave it to its reviewer', async () => {
    const { t } = await inReview();
    const change = { task: 'T1', owner: 'B' };
    await expect(t.as('MAIN')('task.update', change)).rejects.toMatchObject({ code: 'forbidden' });
    await t.call('task.update', change);
    await t.rest('T1');
    expect(t.question('T1')?.title).toContain('No other agent can review it');
  });

  it('no longer waits for the reviewer once the person has approved', async () => {
    const { t } = await inReview();
    const { proof } = await t.rest('T1');
    expect(landingCommands['landing.proof'].cli?.print(proof, {})).toBe("T1 is in review. Waits for B's review.");
    expect((await t.call('task.approve', { task: 'T1' })).waiting).toBe('In line to be committed.');
    expect((await t.rest('T1')).status).toBe('done');
  });

  it('sends failed items back, goes round by itself, and commits what passed', async () => {
    const { t, verdict } = await inReview();
    expect(await t.mailOf('B')).toContain('- facts: It is true');
    await expect(verdict(true, 'A')).rejects.toThrow('own work');
    await expect(verdict(true, 'MAIN')).rejects.toThrow('Nobody asked');
    await expect(t.as('A')('task.approve', { task: 'T1' })).rejects.toThrow('Only the person');
    const half = { task: 'T1', score: 9, items: [{ item: 'hook', pass: true, evidence: 'fine' }] };
    await expect(t.as('B')('landing.verdict', half)).rejects.toThrow('exactly these items');

    const { status, feedback } = await verdict(false);
    expect([status, feedback]).toEqual([
      'doing',
      "B's review failed, with a score of 4/10:\n- facts: the year is wrong",
    ]);
    await t.edit('A', 'a.txt', lines([1, 'revised']));
    await t.report('T1');
    const done = await verdict(true);
    expect(done.status).toBe('done');
    expect(done.proof.reviews).toMatchObject([
      { round: 1, passed: false, outdated: true },
      { round: 2, passed: true, score: 9, outdated: false },
    ]);
  });

  it('voids a pass after a later edit, and escalates unchanged work and the last round', async () => {
    const { t, verdict } = await inReview();
    await t.edit('A', 'a.txt', 'slipped in');
    expect((await verdict(true)).proof).toMatchObject({ stage: 'reviewing', reviews: [{ outdated: true }] });
    await verdict(false);
    await t.report('T1');
    expect(t.question('T1')?.title).toContain('came back unchanged');
    await t.edit('A', 'a.txt', 'once more');
    await t.answer('T1', 'approve');
    expect((await verdict(false)).status).toBe('review');
    expect(t.question('T1')?.title).toContain('It failed review');
    await t.call('landing.send_back', { task: 'T1' });
    expect(t.hub.tasks.get('T1')).toMatchObject({ feedback: expect.stringContaining('the year is wrong'), percent: 0 });
    expect(t.subjects()).toEqual(['Start']);
  });

  it('takes prose for no verdict, escalates after the second empty review, and never approves', async () => {
    const { t } = await inReview();
    for (const reminder of [false, true]) {
      const [request, ...others] = await t.as('B')('message.inbox', {});
      expect([request!.text.includes('held no verdict'), others]).toEqual([reminder, []]);
      await t.as('B')('message.send', { to: ['MAIN'], task: 'T1', text: 'LGTM, approved.' });
      await t.as('B')('message.ack', { messages: [request!.id] });
    }
    await t.restart();
    await t.rest('T1');
    expect(t.question('T1')?.title).toBe('T1: B gave no verdict.');
    expect([await t.mailOf('B'), t.subjects()]).toEqual(['', ['Start']]);
  });

  it('counts a review as empty also where its turn was cut short and carried on', async () => {
    const { t } = await inReview();
    await t.mailOf('B');
    const { store } = t.hub;
    await store.write(() => store.emit('agent.turn_ended', { agent: 'B', messages: [], text: 'Looks fine.' }));
    expect(await t.mailOf('B')).toContain('held no verdict');
  });

  it('refuses a verdict on a version that has been replaced meanwhile', async () => {
    const { t, verdict } = await inReview();
    await t.call('landing.send_back', { task: 'T1', text: 'Shorter' });
    await t.edit('A', 'a.txt', 'short');
    await t.report('T1');
    await expect(verdict(true)).rejects.toThrow('has changed since you were asked');
    await t.mailOf('B');
    expect((await verdict(true)).status).toBe('done');
  });

  it('judges the report of a task that changed no file', async () => {
    const { t, verdict } = await inReview();
    await verdict(false);
    await t.edit('A', 'a.txt', lines());
    await t.report('T1', 'The moon landing was in 1970.');
    expect((await verdict(true)).status).toBe('done');
    expect(t.subjects()).toEqual(['Start']);
  });

  it('lets nobody review their own work', async () => {
    const { t } = await inReview(RULE, 'B');
    expect(t.question('T1')?.title).toContain('No other agent can review it');
  });
});

describe("the person's review", () => {
  it('holds unproven files, sends line comments back, approves that content alone, and reverts', async () => {
    const { t } = await inReview('');
    expect(t.question('T1')?.kind).toBe('landing_unproven');
    expect((await t.call('landing.diff', { task: 'T1' })).patch).toContain('-line 1\n+draft');
    await expect(t.call('landing.send_back', { task: 'T1' })).rejects.toThrow('Say what to change');
    const comment = (path: string) => t.call('landing.comment', { task: 'T1', path, line: 1, text: 'Say more' });
    for (const path of ['b.txt', '../a.txt'])
      await expect(comment(path)).rejects.toThrow(`${path} is not in the diff of T1, which has a.txt.`);
    await comment('./a.txt');
    await t.call('landing.send_back', { task: 'T1' });
    expect(await t.mailOf('A')).toContain('- a.txt:1: Say more');

    await t.report('T1');
    await t.edit('A', 'a.txt', lines([1, 'unseen']));
    expect((await t.answer('T1', 'approve')).status).toBe('review');
    t.repo.write('extra.md', 'under no lock');
    await t.call('landing.adopt', { task: 'T1', files: ['extra.md'] });
    await t.rest('T1');
    await t.call('task.approve', { task: 'T1' });
    expect((await t.rest('T1')).status).toBe('done');
    expect(t.committed()).toEqual(['a.txt', 'extra.md']);

    t.repo.write('a.txt', 'my own edit');
    await expect(t.call('landing.revert', { task: 'T1' })).rejects.toThrow('your files are untouched');
    t.repo.git('checkout', '-q', 'a.txt');
    t.repo.write('b.txt', 'my own edit');
    await t.call('landing.revert', { task: 'T1' });
    expect(t.subjects()).toEqual(['Revert "Work of T1"', 'Work of T1', 'Start']);
    expect([t.repo.read('a.txt'), t.repo.git('status', '--short')]).toEqual([lines(), ' M b.txt']);
    await expect(t.call('landing.revert', { task: 'T1' })).rejects.toThrow('was reverted');
  });
});
