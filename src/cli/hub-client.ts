import { findProject, type HubAddress, type Project, readHubAddress } from '../main/core/project';
import { Refusal } from '../shared/refusal';

/** The project that this call is about: the one that started this process, or else the one around the working directory. */
export function currentProject(): Project | undefined {
  return findProject(process.env.TEAM_PROJECT ?? process.cwd());
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The running hub, with the caller's token. A dead hub's port may be anyone's by now, so nothing is sent there. */
export function findHub(): HubAddress | undefined {
  const project = currentProject();
  const address = project && readHubAddress(project);
  return address && isRunning(address.pid) ? { ...address, token: process.env.TEAM_TOKEN ?? address.token } : undefined;
}

export function noHub(): Refusal {
  const where = currentProject()
    ? 'No hub runs for this project.'
    : 'This folder is in no git repository, so it has no hub.';
  return new Refusal('no_hub', `${where} Start one in your project with \`team up\`.`);
}
