import type { Opened } from '../../shared/api/lobby';

/** Goes to a project that has been opened. The desktop app gives no link, since it opens a window itself. */
export function enter(opened: Opened | undefined): void {
  if (opened?.link) location.assign(opened.link);
}
