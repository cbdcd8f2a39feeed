import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { manualClock } from '../../../test/clock';
import { testHub } from '../../../test/hub';

test("with the clock set back across midnight, the earlier day's file goes on", async () => {
  const clock = manualClock(Date.parse('2027-03-02T00:10'));
  let behind = 0;
  const { call, repo } = await testHub({ clock: { ...clock, now: () => clock.now() - behind } });
  const messagesOn = (day: string) => () =>
    parse<any>(repo.read(`.team/shared/metrics_${day}.csv`), { columns: true, bom: true })[0].messages;
  const say = () => call('message.send', { from: 'MAIN', to: ['A'], text: 'hi' });

  behind = 3_600_000;
  await say();
  await expect.poll(messagesOn('20270301')).toBe('1');
  await say();
  await expect.poll(messagesOn('20270301')).toBe('2');
  behind = 0;
  await say();
  await expect.poll(messagesOn('20270302')).toBe('1');
});
