import { expect, test } from 'vitest';
import { boardHub } from '../../../test/board';

test('a briefing carries only the references that its task mentions, however they were saved', async () => {
  const shelf = '.team/roles/frontend/references';
  const t = await boardHub('', {
    files: {
      [`${shelf}/x.md`]: '\ufeff\r\n--- \r\nmatch: ["Tweet", 推文]\r\n---\r\n\r\nSHORT\r\n',
      [`${shelf}/chat.md`]: 'Match：wechat，公众号\nPHONE',
      [`${shelf}/Forms.MD`]: 'LABELS',
      [`${shelf}/charts.md`]: 'AXES '.repeat(2000),
    },
  });
  const briefing = async (title: string, owner = 'A') =>
    t.hub.tasks.briefing((await t.call('task.create', { title, owner })).id);
  const attached = async (title: string, owner?: string) =>
    (await briefing(title, owner)).match(/SHORT|PHONE|LABELS|AXES|[Mm]atch|---/g);
  expect(await attached('Two tweets')).toEqual(['SHORT']);
  expect(await attached('公众号推文')).toEqual(['PHONE', 'SHORT']);
  expect(await attached('Mend the forms')).toEqual(['LABELS']);
  expect(await attached('A page')).toBeNull();
  expect(await attached('Two tweets', 'B')).toBeNull();
  expect(await briefing('Draw charts')).toMatch(/Read the reference .*charts\.md first/);

  t.repo.write(`${shelf}/x.md`, '---\nmatch:\n  - a\n---\nSHORT');
  expect(await briefing('A page')).toMatch(/A reference was left out: x\.md needs its words/);
});
