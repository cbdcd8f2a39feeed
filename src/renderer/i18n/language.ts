import i18next from 'i18next';
import type { Language } from '../ui/preferences';

/** The language in force. What Bullpen writes into a project is in it too. */
export function currentLanguage(): Language {
  return i18next.language === 'zh' ? 'zh' : 'en';
}
