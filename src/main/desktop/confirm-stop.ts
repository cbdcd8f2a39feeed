import { dialog } from 'electron';
import type { Hub } from '../hub';
import { words } from './words';

/** Asks before these hubs are stopped, if that would cut an agent's turn short. */
export async function confirmStop(hubs: readonly Hub[]): Promise<boolean> {
  const busy = hubs
    .flatMap(({ agents }) => agents.list())
    .filter(({ state }) => state === 'working' || state === 'needs_you');
  if (busy.length === 0) return true;
  const { stillWorking, stopDetail, stopThem, cancel } = words();
  const { response } = await dialog.showMessageBox({
    type: 'question',
    message: stillWorking(busy.map(({ name }) => name).join(', ')),
    detail: stopDetail,
    buttons: [cancel, stopThem],
    defaultId: 0,
    cancelId: 0,
  });
  return response === 1;
}
