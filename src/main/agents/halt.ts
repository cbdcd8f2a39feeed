import type { Core } from '../core/core';
import { HALTED, isHalted } from '../core/halted';
import type { Roster } from './roster';

/** Stop all and Resume. The flag is stored, so it holds across a relaunch. */
export function serveHalt(core: Core, roster: Roster): void {
  const { commands, store } = core;

  const setHalted = (halted: boolean): { halted: boolean } => {
    if (halted !== isHalted(core)) {
      store.meta.set(HALTED, halted);
      store.emit(halted ? 'team.halted' : 'team.resumed', {});
    }
    return { halted };
  };

  commands.read('team.halted', () => ({ halted: isHalted(core) }));
  commands.write('team.resume', () => setHalted(false));
  commands.write('team.halt', () => {
    store.afterCommit(() => {
      for (const { seat } of roster.all) seat.interrupt();
    });
    return setHalted(true);
  });

  // Mail that was already on its way begins a turn. One that the person types is their own business.
  store.after('agent.turn_started', ({ data }) => {
    const seat = roster.find(data.agent)?.seat;
    if (seat && data.messages.length > 0 && isHalted(core)) seat.interrupt();
  });
  store.after('team.resumed', () => {
    for (const { seat, supervisor } of roster.all) {
      if (supervisor.deferred) void supervisor.restart();
      seat.changed();
    }
  });
}
