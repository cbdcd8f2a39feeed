export interface Choice {
  name: string;
  /** The agent's role, which finds it too. */
  role?: string;
}

export const GROUPS: Choice[] = [{ name: 'all' }, { name: 'each' }];

/** The start of a mention that ends at the caret. The letter before an e-mail address's @ rules it out. */
const OPEN_MENTION = /(?<![A-Za-z\d_`])[@＠]([\p{L}\p{N}_-]{0,64})$/u;

/** Where the mention being typed begins, and the names that could finish it, best first. */
export function completionsOf(beforeCaret: string, all: readonly Choice[]): { start: number; choices: Choice[] } {
  const open = OPEN_MENTION.exec(beforeCaret);
  const typed = open?.[1]?.toLowerCase();
  const fits = (word?: string): boolean => typed !== undefined && !!word?.toLowerCase().startsWith(typed);
  const byName = all.filter(({ name }) => fits(name)).sort((a, b) => (typed ? a.name.length - b.name.length : 0));
  return { start: open?.index ?? 0, choices: [...new Set([...byName, ...all.filter(({ role }) => fits(role))])] };
}
