import i18next from 'i18next';
import { initReactI18next } from 'react-i18next';
import { type Language, usePreferences } from '../ui/preferences';

const locales = import.meta.glob<Record<Language, object>>('../*/locale.ts', { eager: true });

function applyLanguage(): void {
  const { language } = usePreferences.getState();
  const system = navigator.language.startsWith('zh') ? 'zh' : 'en';
  const resolved = language === 'system' ? system : language;
  document.documentElement.lang = resolved === 'zh' ? 'zh-CN' : 'en';
  void i18next.changeLanguage(resolved);
}

/** Merges every folder's locale.ts into one tree, so that a feature can add to another's branch. */
export function startI18n(): void {
  void i18next.use(initReactI18next).init({
    resources: {},
    fallbackLng: 'en',
    initAsync: false,
    nsSeparator: false,
    saveMissing: true,
    missingKeyHandler: (_languages, _space, key, shown) => shown === key && console.error(`Missing string: ${key}`),
    // React escapes what it draws.
    interpolation: { escapeValue: false },
  });
  for (const { en, zh } of Object.values(locales)) {
    i18next.addResourceBundle('en', 'translation', en, true);
    i18next.addResourceBundle('zh', 'translation', zh, true);
  }
  const chosenInWelcome = new URLSearchParams(location.hash.slice(1)).get('language');
  if (chosenInWelcome === 'en' || chosenInWelcome === 'zh') usePreferences.setState({ language: chosenInWelcome });
  applyLanguage();
  usePreferences.subscribe(applyLanguage);
}
