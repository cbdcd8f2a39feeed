/** The headings of `team --help` and of the reference, each with the prefixes of its commands' names. */
const TOPICS = Object.entries({
  Hub: ['hub', 'config', 'attention', 'event', 'doctor'],
  Agents: ['agent', 'team', 'terminal'],
  'Mail and chat': ['message', 'chat'],
  Board: ['task', 'runs'],
  'Locks and git': ['lock', 'snapshot', 'checkout'],
  'Checks and review': ['landing'],
  'Status and contract': ['state', 'contract', 'shared', 'violation'],
  'From feature to commit': ['workflow'],
  'Metrics and cost': ['metrics', 'usage'],
});

const placeOf = (name: string): number =>
  TOPICS.findIndex(([, prefixes]) => prefixes.includes(name.split('.')[0] ?? ''));

export const topicOf = (name: string): string => TOPICS[placeOf(name)]?.[0] ?? 'Other';

export const byTopic = (a: string, b: string): number => placeOf(a) - placeOf(b);
