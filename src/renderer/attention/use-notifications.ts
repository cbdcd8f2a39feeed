import { t } from 'i18next';
import { useEffect, useRef } from 'react';
import type { AttentionItem } from '../../shared/api/attention';
import { oneLine } from '../../shared/text';
import { hubWords } from '../i18n/hub-words';
import { usePreferences } from '../ui';
import { jumpTo } from './jump';
import { kindOf } from './words';

/** When many things fail at once, the count in the title tells the rest. */
const MOST_AT_ONCE = 3;

/** A browser asks only after a click, and only once. */
export function askToNotify(): void {
  if (usePreferences.getState().notifications && Notification.permission === 'default') {
    void Notification.requestPermission();
  }
}

function notify(item: AttentionItem): Notification {
  const notification = new Notification(kindOf(t, item), {
    body: oneLine(hubWords(item.title), 200),
    tag: item.key,
  });
  notification.onclick = () => {
    window.focus();
    if (window.bullpen) window.bullpen.raise();
    // The app's window on a headless hub has no bridge, and comes forward at this. A browser ignores it.
    else window.moveBy(0, 0);
    jumpTo(item);
  };
  return notification;
}

/** Tells the system of each new entry while the person is elsewhere, and takes that back once it is answered. */
export function useNotifications(items: AttentionItem[] | undefined): void {
  const seen = useRef<Map<string, Notification | undefined>>(undefined);
  useEffect(() => {
    if (!items) return;
    const before = seen.current;
    const wanted = usePreferences.getState().notifications && Notification.permission === 'granted';
    const news = before && wanted && !document.hasFocus() ? items.filter(({ key }) => !before.has(key)) : [];
    const now = new Map(items.map(({ key }) => [key, before?.get(key)]));
    for (const item of news.slice(0, MOST_AT_ONCE)) now.set(item.key, notify(item));
    for (const [key, notification] of before ?? []) if (!now.has(key)) notification?.close();
    seen.current = now;
  }, [items]);
}
