import { type Command, runs } from '../../status/contract/shell-line';

/** Every worktree has the same stash and the same remote. */
const EVERYWHERE = ['stash', 'push'];
/** Each of these changes files, or the branch, under the person and the other agents. */
const WHERE_SHARED = 'reset clean checkout switch restore commit pull merge rebase revert cherry-pick'.split(' ');
const HARMLESS = ['git stash list', 'git stash show'];

/** The git command in a shell line that no agent may run. */
export function deniedGit(commands: readonly Command[], shared: boolean): string | undefined {
  const changing = commands.filter(({ words }) => !HARMLESS.some((phrase) => runs(words, phrase)));
  return [...EVERYWHERE, ...(shared ? WHERE_SHARED : [])]
    .map((verb) => `git ${verb}`)
    .find((phrase) => changing.some(({ words }) => runs(words, phrase)));
}
