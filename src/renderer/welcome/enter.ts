import i18next from 'i18next';
import type { Language, Opened } from '../../shared/api/lobby';

/** The language for what Bullpen writes into a project. */
export function currentLanguage(): Language {
  return i18next.language === 'zh' ? 'zh' : 'en';
}

/** Goes to a project that has been opened. The desktop app gives no link, since it opens a window itself. */
export function enter(opened: Opened | undefined): void {
  if (opened?.link) location.assign(opened.link);
}
