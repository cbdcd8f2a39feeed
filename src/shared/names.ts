/** The person's name on the bus and in the event log. */
export const HUMAN = 'human';
/** The name under which the hub itself acts. */
export const HUB = 'hub';

/** Names that no agent may take, since they already address someone. */
export const RESERVED_NAMES: readonly string[] = [HUMAN, HUB, 'all', 'each', '所有人'];

export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** Whether a word in team.yaml means this agent, by its name or its role. */
export function goesBy({ name, role }: { name: string; role: string }, word: string): boolean {
  return sameName(name, word) || sameName(role, word);
}

/** Whether one slip of a key parts two words. Short names, such as A and B, are always that close. */
export function isSlipOf(typed: string, name: string): boolean {
  const shortened = (word: string): string[] => [word, ...[...word].map((_, at, all) => all.toSpliced(at, 1).join(''))];
  const forms = shortened(name.toLowerCase());
  return name.length > 3 && shortened(typed.toLowerCase()).some((form) => forms.includes(form));
}
