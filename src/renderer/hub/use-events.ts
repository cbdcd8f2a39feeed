import { useEffect, useEffectEvent } from 'react';
import type { EventType, HubEvent } from '../../shared/api';
import { onFrame } from './connection';

/** Hears events of one type as they happen. A flood or a lost connection drops some: keep state in `useQuery`. */
export function useEvents<Type extends EventType>(type: Type, listener: (event: HubEvent<Type>) => void): void {
  const hear = useEffectEvent(listener);
  useEffect(
    () =>
      onFrame('events', ({ events }) => {
        for (const event of events) if (event.type === type) hear(event as HubEvent<Type>);
      }),
    [type],
  );
}
