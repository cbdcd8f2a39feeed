import type { HubEvent } from '../../shared/api';
import type { Cancel } from '../core/clock';

type Listener = (event: HubEvent) => void;

/** Listeners by event type. Lists are replaced, never changed, so a listener may leave while an event goes round. */
export class Listeners {
  private readonly byType = new Map<string, readonly Listener[]>();

  add(type: string, listener: Listener): Cancel {
    this.byType.set(type, [...this.only(type), listener]);
    return () =>
      void this.byType.set(
        type,
        this.only(type).filter((other) => other !== listener),
      );
  }

  of(type: string): readonly Listener[] {
    const forAll = this.only('*');
    return forAll.length === 0 ? this.only(type) : [...this.only(type), ...forAll];
  }

  private only(type: string): readonly Listener[] {
    return this.byType.get(type) ?? [];
  }
}
