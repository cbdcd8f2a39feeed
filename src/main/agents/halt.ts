import type { Core } from '../core/core';
import type { Roster } from './roster';
import type { Seat } from './seat';
import { isHalted } from './supervisor';

export async function endTurn({ live, inTurn }: Seat): Promise<void> {
  if (live && inTurn) await (live.driver.interrupt ? live.driver.interrupt() : live.terminal.write('\x1b'));
}

/** Stop all and Resume. The flag is stored, so it holds across a relaunch. */
export function serveHalt(core: Core, roster: Roster): void {
  const { commands, store, log } = core;

  const interrupt = async (seat: Seat): Promise<void> => {
    if (seat.live && seat.inTurn) seat.cutShort = true;
    await endTurn(seat);
  };
  const setHalted = (halted: boolean): { halted: boolean } => {
    if (halted !== isHalted(core)) {
      store.meta.set('halted', halted);
      store.emit(halted ? 'team.halted' : 'team.resumed', {});
    }
    return { halted };
  };

  commands.read('team.halted', () => ({ halted: isHalted(core) }));
  commands.write('team.resume', () => setHalted(false));
  commands.write('team.halt', () => {
    store.afterCommit(() => log.background('stopping all', Promise.all(roster.all.map(({ seat }) => interrupt(seat)))));
    return setHalted(true);
  });

  // Mail that was already on its way begins a turn. One that the person types is their own business.
  store.after('agent.turn_started', ({ data }) => {
    const seat = roster.find(data.agent)?.seat;
    if (seat && data.messages.length > 0 && !seat.cutShort && isHalted(core))
      log.background('stopping a turn', interrupt(seat));
  });
  store.after('team.resumed', () => {
    for (const { seat, supervisor } of roster.all) {
      if (supervisor.deferred) void supervisor.restart();
      seat.changed();
    }
  });
}
