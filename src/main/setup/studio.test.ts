import { expect, onTestFinished, test } from 'vitest';
import { testHub } from '../../../test/hub';
import { appRoot, makeRepo } from '../../../test/repo';
import type { Language } from '../../shared/api/lobby';
import type { EngineName } from '../../shared/config/agents';
import { parseTeamFile } from '../config/config';
import { findProject } from '../core/project';
import { initProject } from './init';

async function initStudio(engine: EngineName, language: Language = 'en') {
  const repo = makeRepo({});
  onTestFinished(repo.remove);
  const choices = { template: 'studio', language, engineFor: () => engine };
  const { created } = await initProject(findProject(repo.root)!, { appRoot, env: repo.env }, choices);
  return Object.fromEntries(created.map((path) => [path, repo.read(path)]));
}

const ROUTES = {
  writer: ['Landing copy', 'Three tweets', 'An article on our API', '活动文案', '发一条推文', '写一篇文章'],
  coder: ['Tidy the code', 'A tool for exports', 'New APIs', 'Fix the bug', '重构代码', '做个小工具'],
  strategist: [
    'Review the article',
    'Market analysis',
    'Our strategy',
    '给文章审稿',
    '竞品分析',
    '评估风险',
    '增长策略',
  ],
  coordinator: ['Book a room'],
};

test.each(['en', 'zh'] as const)(
  'the studio (%s) routes each kind of work, with its reference alone',
  async (language) => {
    const { call, hub } = await testHub({ files: await initStudio('manual', language) });
    for (const [owner, titles] of Object.entries(ROUTES)) {
      for (const title of titles) expect((await call('task.dispatch', { title })).owner, title).toBe(owner);
    }
    const references = async (title: string) =>
      hub.tasks.briefing((await call('task.dispatch', { title })).id).match(/(?<=^Reference )\S+(?=:)/gm);
    expect(await references('A tweet')).toEqual(['x.md']);
    expect(await references('公众号文章')).toEqual(['wechat.md']);
    expect(await references('Copy for RedNote')).toEqual(['rednote.md']);
    expect(await references('An article')).toBeNull();
    expect(Object.keys(hub.config.current.review[0]?.checklist ?? {})).toHaveLength(7);
  },
);

test("the strong and the cheap model are the chosen engine's own", async () => {
  const models = async (engine: EngineName) => {
    const { config } = parseTeamFile((await initStudio(engine))['.team/team.yaml'] ?? '');
    return Object.values(config.agents).map(({ model }) => model);
  };
  expect(await models('claude')).toEqual(['opus', 'haiku', 'opus', 'haiku']);
  expect(await models('gemini')).toEqual(['pro', 'flash', 'pro', 'flash']);
  expect(await models('opencode')).toEqual([undefined, undefined, undefined, undefined]);
});
