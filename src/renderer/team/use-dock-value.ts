import { useCallback, useSyncExternalStore } from 'react';

/** A value of the dock's, read again whenever one of its events fires. */
export function useDockValue<Value>(event: (listener: () => void) => { dispose(): void }, read: () => Value): Value {
  const subscribe = useCallback(
    (listener: () => void) => {
      const listening = event(listener);
      return () => listening.dispose();
    },
    [event],
  );
  return useSyncExternalStore(subscribe, read);
}
