import { setTimeout as pause } from 'node:timers/promises';
import { installClis } from '../e2e/support/clis';
import { crewOf, test } from '../e2e/support/crew';
import { until } from '../test/team';
import { clientOf } from './support/client';
import { median } from './support/measure';
import { report } from './support/row';

/** A CLI still draws for a moment after its turn. */
const SETTLE_MS = 400;

for (const [engine, name] of Object.entries({ claude: 'Claude Code', codex: 'Codex' })) {
  test(`mail to an idle ${name}`, async ({ launch, model }) => {
    const { team } = await launch({
      team: `version: 1\nagents:\n  A: { role: frontend, engine: ${engine} }\n`,
      page: false,
      prepare: (repo) => installClis(repo, model),
    });
    const [crew, person] = [crewOf(team), clientOf(team.address()!)];
    let sent = 0;
    const untilSeen = async (count: number) => {
      await crew.reaches('A', 'idle');
      await pause(SETTLE_MS);
      const began = Date.now();
      let last = '';
      for (let index = 0; index < count; index++) {
        last = `Note <${++sent}>`;
        await person('message.send', { to: ['A'], text: last });
      }
      const seen = () => model.requests.find(({ text }) => text.includes(last));
      await until(seen);
      return seen()!.at - began;
    };
    const medianOf = async (rounds: number, count: number) => {
      const times = [];
      for (let round = 0; round < rounds; round++) times.push(await untilSeen(count));
      return median(times);
    };
    await untilSeen(1);
    const [one, burst] = [await medianOf(21, 1), await medianOf(7, 10)];
    report({
      work: `Send to an idle ${name} until the model sees it`,
      unit: 'ms',
      value: one,
      target: { atMost: 100 },
    });
    report({ work: `A burst of 10 to ${name}`, unit: 'ms', value: burst, target: { atMost: 1000 } });
  });
}
