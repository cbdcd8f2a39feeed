import type { LoggedEvent } from '../../shared/api/hub';
import { Refusal } from '../../shared/refusal';
import type { Core } from '../core/core';
import type { Caller } from '../core/identity';

interface Row extends Omit<LoggedEvent, 'via' | 'data'> {
  via: string | null;
  data: string;
}

const COLUMNS = 'SELECT seq, at, type, actor, via, data FROM events';
/** Events whose data a narrowed view of the status would hide. */
const PRIVATE = ['status.', 'violation.'];

const toEvent = ({ via, data, ...row }: Row): LoggedEvent => ({
  ...row,
  via: via ?? undefined,
  data: JSON.parse(data),
});

/** Reading the event log back: `trace` and the Activity view. */
export function serveHistory({ store, config, commands }: Core): void {
  const visibleTo = (caller: Caller, { type, actor }: Row): boolean =>
    caller.kind === 'person' || actor === caller.name || !PRIVATE.some((prefix) => type.startsWith(prefix));

  const chainOf = (message: string): Row[] =>
    store
      .sql<Row>(
        `WITH RECURSIVE chain (id) AS (SELECT ? UNION SELECT messages.id FROM messages JOIN chain ON corr = chain.id)
         ${COLUMNS} WHERE message IN chain ORDER BY seq`,
      )
      .all(message);

  commands.read('event.trace', ({ task, message }, { caller }) => {
    if (!task === !message) throw new Refusal('invalid', 'Name either --task or --message.');
    const rows = message ? chainOf(message) : store.sql<Row>(`${COLUMNS} WHERE task = ? ORDER BY seq`).all(task);
    if (rows.length === 0) throw new Refusal('not_found', `Nothing is recorded about ${message ?? task}.`);
    return rows.filter((row) => visibleTo(caller, row)).map(toEvent);
  });

  commands.read('event.list', ({ task, agent, before = Number.MAX_SAFE_INTEGER, limit }) => {
    const filters = `${task ? 'AND task = @task' : ''} ${agent ? 'AND agent = @agent' : ''}`;
    return store
      .sql<Row>(`${COLUMNS} WHERE seq < @before ${filters} ORDER BY seq DESC LIMIT @limit`)
      .all({ task, agent: agent && (config.findAgent(agent)?.name ?? agent), before, limit })
      .map(toEvent);
  });
}
