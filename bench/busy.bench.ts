import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../e2e/support/app';
import { api } from '../src/shared/api';
import { STORY_TEAM, tellStory } from './story';
import { act, lookAround } from './story/clicks';
import type { Call } from './story/day';
import { startAndStop, welcome } from './story/start';
import { openBusy } from './support/busy';
import { type Add, Growth } from './support/growth';
import { INTERFACES } from './support/interfaces';
import { range } from './support/measure';

const ROUNDS = 7;
/** The first is timed as `team down`, and the second waits for the person in a dialog of the system's. */
const UNTIMED = ['hub.stop', 'lobby.pick'];

test('ten times the open work', async ({ newRepo, newPage }) => {
  const sides = [await openBusy(newRepo, STORY_TEAM, 1), await openBusy(newRepo, STORY_TEAM, 10)];
  const all: Growth[] = [];
  /** The sizes take turns, so that a slow moment of the machine falls on both. */
  const measure = async (
    through: string,
    of: string,
    work: (side: number, round: string, add: Add) => Promise<void>,
  ) => {
    const growth = new Growth(through, of);
    for (const round of range(ROUNDS))
      for (const side of sides.keys()) await work(side, `r${all.length}x${round}`, growth.adder(side));
    growth.report();
    all.push(growth);
    writeFileSync(join(test.info().project.outputDir, 'busy.tsv'), all.flatMap(({ lines }) => lines).join('\n'));
  };

  for (const [through, connect] of Object.entries(INTERFACES)) {
    const calls = await Promise.all(sides.map(connect));
    await measure(through, 'commands', (side, round, add) => {
      const { call, repo } = sides[side]!;
      const step: Call = async (command, input = {}) => {
        const answer = await calls[side]!(command, input);
        if (!answer) return call(command, input);
        add(command, answer.ms);
        return answer.output;
      };
      return tellStory({ step, call, repo, round });
    });
  }

  const pages = [];
  for (const { team } of sides) {
    const page = await newPage();
    await page.goto((await team.json('link')).link);
    await page.locator('[data-task]').first().waitFor();
    pages.push(page);
  }
  await measure('UI', 'views, tabs and dialogs', (side, _round, add) => lookAround(pages[side]!, add));
  await measure('UI', 'clicks that write', (side, round, add) => act(pages[side]!, sides[side]!.call, round, add));
  for (const page of pages) await page.close();

  await measure('Welcome', 'commands', (side, round, add) => welcome(sides[side]!, round, add));
  await measure('`team` itself', 'commands', (side, round, add) => startAndStop(sides[side]!, round, add));

  const timed = all.flatMap(({ pairs }) => pairs.map(({ name }) => name));
  expect(Object.keys(api).filter((name) => !timed.includes(name))).toEqual(UNTIMED);
});
