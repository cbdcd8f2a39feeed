import type { Opened } from '../../shared/api/lobby';
import { usePreferences } from '../ui';

/** Goes to a project that has been opened. The desktop app gives no link, since it opens a window itself. */
export function enter(opened: Opened | undefined): void {
  if (!opened?.link) return;
  // A project has a port of its own, where a browser keeps other preferences.
  location.assign(`${opened.link}&language=${usePreferences.getState().language}`);
}
