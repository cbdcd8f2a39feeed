import { runs } from '../../status/contract/shell-line';

/** Each of these changes files, or the branch, under the person and the other agents. */
const DENIED = 'stash reset clean checkout switch restore commit push pull merge rebase revert cherry-pick'.split(' ');
const HARMLESS = ['git stash list', 'git stash show'];

/** The git command in a shell line that no agent may run in a checkout that it shares. */
export function deniedGit(commands: readonly string[][]): string | undefined {
  const changing = commands.filter((words) => !HARMLESS.some((phrase) => runs(words, phrase)));
  return DENIED.map((verb) => `git ${verb}`).find((phrase) => changing.some((words) => runs(words, phrase)));
}
