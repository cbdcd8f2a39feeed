import { basename } from 'node:path';
import { readShellLine, runs } from '../status/contract/shell-line';
import type { Parts } from './parts';

/** All worktrees share the stash and the remotes. */
const NEVER = ['stash', 'push'];
/** These move the branch or overwrite files, which in a shared checkout are other people's too. */
const NOT_WHEN_SHARED = 'reset clean checkout restore commit switch rebase merge pull cherry-pick revert am'.split(' ');
const ONLY_LOOKS = /^(stash (list|show)\b|clean (.* )?(-[a-z]*n|--dry-run)|\S+ (-h|--help)$)/;
const TAKES_A_VALUE = ['-C', '-c', '--git-dir', '--work-tree', '--namespace'];

/** The words of a git command from its verb on, such as `reset --hard`. */
function fromVerb(words: readonly string[]): string[] {
  if (!runs(words, 'git')) return [];
  const args = words.slice(words.findIndex((word) => basename(word) === 'git') + 1);
  const verb = args.findIndex((word, i) => !word.startsWith('-') && !TAKES_A_VALUE.includes(args[i - 1] ?? ''));
  return verb < 0 ? [] : args.slice(verb);
}

export function deniedGitVerb(line: string, shared: boolean): string | undefined {
  const denied = shared ? [...NEVER, ...NOT_WHEN_SHARED] : NEVER;
  return readShellLine(line)
    .commands.map(fromVerb)
    .find((words) => denied.includes(words[0] ?? '') && !ONLY_LOOKS.test(words.join(' ')))?.[0];
}

/** Keeps agents from the git commands that would discard or publish work that is not theirs. */
export function guardGit({ agents, git, project, store, tasks }: Parts): void {
  agents.onTool({
    async check(agent, { kind, command = '' }) {
      if (kind !== 'shell') return undefined;
      const verb = deniedGitVerb(command, !git.worktreeOf(agent) || command.includes(project.root));
      if (!verb) return undefined;
      const detail = `Agents may not run git ${verb} here: it reaches the work of the person and of other agents.`;
      const allowed = 'Report done, and the hub commits your files. To undo a change of yours, edit the file.';
      const violation = { agent, task: tasks.currentOf(agent)?.id, kind: 'git', detail, allowed };
      await store.write(() => store.emit('violation.recorded', violation), { name: agent });
      return `${detail} ${allowed}`;
    },
  });
}
