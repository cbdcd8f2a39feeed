import { sameName } from '../../shared/names';
import type { TaskRecord } from '../../shared/task';
import type { Board } from './board';
import { fold } from './records';

/** Looks in a folded text. A Latin keyword is a whole word or its plural, so "api" is not in "rapid". Chinese has no spaces, so it stands anywhere. */
export function mentions(text: string, keyword: string): boolean {
  const word = fold(keyword);
  const escaped = word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const before = /^[a-z0-9]/.test(word) ? '(?<![a-z0-9])' : '';
  const after = /[a-z0-9]$/.test(word) ? '(?:e?s)?(?![a-z0-9])' : '';
  return new RegExp(before + escaped + after).test(text);
}

/** The agent of that name, or else the one in that role with the least to do. */
function findOwner({ config, records }: Board, name: string): string | undefined {
  const load = (agent: string): number => records.sentTo(agent).length;
  const inRole = config.agents.filter(({ role }) => sameName(role, name));
  return (config.findAgent(name) ?? inRole.sort((a, b) => load(a.name) - load(b.name))[0])?.name;
}

export function ownerNamed(board: Board, name: string): string {
  return findOwner(board, name) ?? board.config.agent(name).name;
}

/** The first rule that matches the title, or else the brief. A rule for a role that nobody has is passed over. */
export function route(
  board: Board,
  { title, brief }: TaskRecord,
): { owner: string; route: NonNullable<TaskRecord['route']>; model?: string } {
  for (const text of [fold(title), fold(brief)]) {
    for (const [index, { match, to, model }] of board.config.current.routing.entries()) {
      const keyword = match.find((word) => mentions(text, word));
      const owner = keyword && findOwner(board, to);
      if (owner) return { owner, route: { rule: index + 1, keyword, to }, model };
    }
  }
  return { owner: board.config.coordinator, route: { rule: null } };
}
