import { expect, test } from 'vitest';
import { manualClock } from '../../../test/clock';
import { DESIGN, featureHub } from '../../../test/feature';

async function underReview(options?: Parameters<typeof featureHub>[0]) {
  const t = await featureHub(options);
  await t.call('workflow.design', { requirement: 'Export orders' });
  await t.handIn(DESIGN);
  return t;
}

test('issues go to the coordinator, those who raised them verify, and what stays open goes to the person', async () => {
  const t = await underReview();
  expect(await t.lastMail('A')).toMatchObject({ type: 'review', text: expect.stringContaining(DESIGN.trim()) });
  await t.report('B', '没有问题。');
  for (const round of [1, 2]) {
    await t.report('A', 'OK, but it needs paging');
    expect((await t.lastMail('MAIN'))!.text).toContain('A: OK, but it needs paging');
    await t.handIn(`${DESIGN}Revision ${round}`);
    expect(await t.lastMail('A')).toMatchObject({ type: 'verify', text: expect.stringContaining(`Revision ${round}`) });
  }
  await t.report('A', 'Still no paging');
  expect((await t.lastMail('B'))!.type).toBe('review');
  expect(t.needs()).toMatchObject([
    { kind: 'design', detail: expect.stringMatching(/^A still objects: Still no paging/) },
  ]);
});

test('a member who never answers holds the design up only until a deadline, which Stop all suspends', async () => {
  const clock = manualClock();
  const t = await underReview({ clock });
  await t.report('A', 'OK');
  await t.call('team.halt', {});
  await clock.advance(20 * 60_000);
  await t.call('team.resume', {});
  expect(await t.show()).toMatchObject({ step: 'design', waiting: 'waits for B to review the design' });
  await clock.advance(15 * 60_000);
  expect(t.needs()[0]!.detail).toContain('No answer from B.');
  expect(await t.as('B')('message.inbox', {})).toEqual([]);
});

test('the person may approve while members still review', async () => {
  const t = await underReview();
  await t.call('task.approve', { task: 'T1' });
  await t.report('A', 'Too late');
  expect(await t.show()).toMatchObject({ status: 'done', approved: 'person', passed: ['design', 'confirm'] });
});
