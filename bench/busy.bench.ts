import type { Page } from '@playwright/test';
import { test } from '../e2e/support/app';
import { kebab } from '../src/main/server/cli/fields';
import { api } from '../src/shared/api';
import { connectMcp } from '../test/mcp';
import { teamScript } from '../test/team';
import { openBusy } from './support/busy';
import { HISTORY_TEAM } from './support/history';
import { median, range, timed } from './support/measure';
import { clickToScreen, switchTo, viewNames } from './support/page';
import { timeNode } from './support/process';
import { report } from './support/row';
import { type Step, tellStory } from './support/story';

type Side = Awaited<ReturnType<typeof openBusy>>;
type Input = Record<string, unknown>;
type TimedCall = (command: string, input: Input) => Promise<{ ms: number; output: unknown }>;

function commandLine(command: string, input: Input): string[] {
  const { name, when, args = [] } = (api as any)[command].cli;
  const word = (value: unknown) => (value?.constructor === Object ? JSON.stringify(value) : String(value));
  const flags = Object.entries(input).flatMap(([key, value]) =>
    args.includes(key) ? [] : [`--${kebab(key)}`, word(value)],
  );
  return [
    ...name.split(' '),
    ...args.flatMap((key: string) => (key in input ? word(input[key]) : [])),
    ...flags,
    ...(when && !(when in input) ? [`--${kebab(when)}`] : []),
    '--json',
  ];
}

async function timedOutput(work: () => Promise<unknown>) {
  let output: unknown;
  const ms = await timed(async () => (output = await work()));
  return { ms, output };
}

const INTERFACES: Record<string, (side: Side) => Promise<TimedCall>> = {
  HTTP: async (side) => (command, input) => timedOutput(() => side.call(command, input)),
  async MCP({ repo, team }) {
    const { use } = await connectMcp(repo, team.address()!.token);
    return (command, input) =>
      timedOutput(async () => {
        const { text, isError } = await use('team', { args: commandLine(command, input) });
        if (isError) throw new Error(text);
        return JSON.parse(text);
      });
  },
  '`team`': async (side) => async (command, input) => {
    const { ms, stdout } = timeNode(side.repo, [teamScript, ...commandLine(command, input)]);
    return { ms, output: JSON.parse(stdout) };
  },
};

/** Times, by name, at the usual size and at ten times that. */
class Times extends Map<string, [number[], number[]]> {
  add(name: string, side: number, ms: number) {
    if (!this.has(name)) this.set(name, [[], []]);
    this.get(name)![side]!.push(ms);
  }

  get medians() {
    return [...this].map(([name, [usual, large]]) => ({ name, usual: median(usual), large: median(large) }));
  }
}

/** Ten times the work may take ten times as long, and no more. */
const row = (work: string, { usual, large }: { usual: number; large: number }) =>
  report({ work, unit: 'ms', value: large, baseline: { name: 'usual size', value: usual }, target: { atMost: 10 } });

async function timeClicks(page: Page, round: number, add: (name: string, ms: number) => void) {
  const names = await viewNames(page);
  for (const [index, name] of [...names.entries()].toReversed()) add(`the ${name} view`, await switchTo(page, index));
  const title = `Clicked ${round}`;
  await page.getByRole('button', { name: 'New task' }).click();
  await page.getByRole('textbox', { name: 'Title' }).fill(title);
  await page.getByRole('combobox', { name: 'Priority' }).selectOption('urgent');
  add('Create', await clickToScreen(page.getByRole('button', { name: 'Create', exact: true }), '[data-task]', title));
  const card = page.locator('[data-task]', { hasText: title });
  const task = await card.getAttribute('data-task');
  add('Dispatch', await clickToScreen(card.getByRole('button', { name: 'Dispatch' }), `[data-task="${task}"]`, 'MAIN'));
  return task;
}

test('ten times the open work', async ({ newRepo, newPage }) => {
  const sides = [await openBusy(newRepo, HISTORY_TEAM, 1), await openBusy(newRepo, HISTORY_TEAM, 10)];
  for (const [index, [through, connect]] of Object.entries(INTERFACES).entries()) {
    const times = new Times();
    const calls = await Promise.all(sides.map(connect));
    for (const round of range(through === '`team`' ? 5 : 15)) {
      for (const [side, call] of calls.entries()) {
        const step: Step = async (command, input = {}) => {
          const { ms, output } = await call(command, input);
          times.add(command, side, ms);
          return output;
        };
        await tellStory(step, `${index}-${round}`);
      }
    }
    const all = times.medians;
    const middle = { usual: median(all.map(({ usual }) => usual)), large: median(all.map(({ large }) => large)) };
    const slowest = all.toSorted((a, b) => b.large - a.large)[0]!;
    const steepest = all.toSorted((a, b) => b.large / b.usual - a.large / a.usual)[0]!;
    row(`${through}: the median of ${all.length} commands`, middle);
    row(`${through}: the slowest, \`${slowest.name}\``, slowest);
    row(`${through}: the one that grows most, \`${steepest.name}\``, steepest);
  }

  const times = new Times();
  for (const [side, { team, call }] of sides.entries()) {
    const page = await newPage();
    await page.goto((await team.json('link')).link);
    await page.locator('[data-task]').first().waitFor();
    for (const round of range(7)) {
      const task = await timeClicks(page, round, (name, ms) => times.add(name, side, ms));
      await call('task.update', { task, status: 'cancelled' });
    }
    await page.close();
  }
  const views = times.medians.filter(({ name }) => name.endsWith(' view'));
  const slowest = views.toSorted((a, b) => b.large - a.large)[0]!;
  row(`UI: the slowest switch, to ${slowest.name}`, slowest);
  for (const click of times.medians.filter(({ name }) => !name.endsWith(' view')))
    row(`UI: from a click on ${click.name} until the card shows it`, click);
});
