import type { Bus } from '../bus';
import type { Core } from '../core/core';
import { sendCarryOn } from './delivery/carry-on';
import { INTERRUPTED } from './engines/engine';
import { OUT_OF_QUOTA } from './host';

const KIND = 'turn_failed';

/** An API error, such as an expired login, leaves an agent idle with its work undone. The person must hear of it. */
export function listFailedTurns({ store, attention }: Core, bus: Bus): void {
  store.within('agent.turn_ended', ({ data: { agent, error } }) => {
    if (!error || error === INTERRUPTED || error === OUT_OF_QUOTA) return;
    const title = `${agent}'s turn ended in an error`;
    attention.raise({
      key: `${KIND}:${agent}`,
      kind: KIND,
      title,
      detail: error,
      agent,
      actions: ['retry', 'dismiss'],
    });
  });
  store.within('agent.turn_started', ({ data }) => attention.clear(`${KIND}:${data.agent}`));
  attention.onAnswer(KIND, ({ agent = '' }, action) => {
    if (action === 'retry') sendCarryOn(bus, agent);
  });
}
