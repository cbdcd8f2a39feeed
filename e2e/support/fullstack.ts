import type { Repo } from '../../test/repo';
import { teamIn } from '../../test/team';

/** `team init --template fullstack`, committed, with team.yaml changed as the test needs. */
export async function initFullstack(repo: Repo, flags: string[], change = (yaml: string) => yaml) {
  await teamIn(repo).json('init', '--template', 'fullstack', ...flags);
  repo.write('.team/team.yaml', change(repo.read('.team/team.yaml')));
  repo.git('add', '-A');
  repo.git('commit', '-qm', 'Add the team');
}

export const SPEC = JSON.stringify({ openapi: '3.1.0', paths: { '/users': { get: {} } } });
export const DIAGRAM =
  'flowchart LR\n  ui[Components 组件] --> types[Types] --> api[GET /users]\n  tests[Tests] --> api\n';
