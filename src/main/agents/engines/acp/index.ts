import type { Engine } from '../engine';
import { parseLine, readLines } from '../follow-lines';
import { guard } from './gate';

/** Any agent that speaks the Agent Client Protocol. */
export const engine: Engine = {
  name: 'acp',
  label: 'ACP agent',
  enforces: [],
  start: async (...args) => (await import('./driver')).start(...args),
  guard,
  async incoming({ record = '' }) {
    const texts: string[] = [];
    await readLines(record, (line) => texts.push(parseLine<string>(line) ?? ''));
    return texts;
  },
};
