import { ANYONE, EVERYONE, findMentions, namesIn } from '../../shared/mentions';
import { HUMAN, sameName } from '../../shared/names';
import { wrongDirection } from '../bus/direction';
import type { Config } from '../config/config';

/** After one of these words, the person's mentions are steps to be taken one after another. */
const THEN = /\b(?:then|afterwards?|after that|finally)\b|然后|接着|随后|之后|最后|再(?=[让请由叫交找\s]|$)/i;
/** Mentions with only this between them are one step. */
const TOGETHER = /^[\s,，、&+/]*(?:and|和|与|跟)?\s*$/i;

export interface Call {
  step: number;
  /** The first of them to be free answers. */
  agents: string[];
}

export interface Address {
  calls: Call[];
  /** Mentions that name nobody. */
  unknown: string[];
  /** Agents that were named, but that the sender may not write to. */
  barred: string[];
}

/** Whom a message wakes. Never its sender, and with no mention only the coordinator, on the person's word. */
export function addressOf(config: Config, from: string, text: string): Address {
  const { agents } = config;
  const mentions = findMentions(text, namesIn(agents));
  const reachable = (name: string): boolean => name !== from && !wrongDirection(config, 'chat', from, name);
  const everyone = agents.map(({ name }) => name).filter(reachable);
  const barred = new Set<string>();

  const groupsOf = (mention: string): string[][] => {
    if (ANYONE.includes(mention)) return [everyone];
    if (mention === EVERYONE) return everyone.map((name) => [name]);
    const agent = config.findAgent(mention);
    const named = (agent ? [agent] : agents.filter(({ role }) => sameName(role, mention))).map(({ name }) => name);
    const reached = named.filter(reachable);
    if (reached.length === 0) for (const name of named) if (name !== from) barred.add(name);
    return [reached];
  };

  const calls = new Map<string, Call>();
  let step = 0;
  let previousEnd: number | undefined;
  for (const { name, start, end } of mentions.filter(({ known }) => known)) {
    const between = text.slice(previousEnd ?? start, start);
    if (from === HUMAN && (THEN.test(between) || (step > 0 && !TOGETHER.test(between)))) step++;
    previousEnd = end;
    for (const group of groupsOf(name)) if (group.length > 0) calls.set(`${step} ${group}`, { step, agents: group });
  }
  if (from === HUMAN && calls.size === 0) calls.set('', { step: 0, agents: [config.coordinator] });

  // An agent that is called by name is no candidate for a pool of the same step as well.
  const withoutNamed = ({ step, agents }: Call): Call => ({
    step,
    agents: agents.length === 1 ? agents : agents.filter((name) => !calls.has(`${step} ${name}`)),
  });
  return {
    calls: [...calls.values()].map(withoutNamed),
    unknown: [...new Set(mentions.filter(({ known }) => !known).map(({ name }) => `@${name}`))].slice(0, 5),
    barred: [...barred],
  };
}
