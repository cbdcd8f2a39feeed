import { basename } from 'node:path';
import { BrowserWindow, dialog, type MessageBoxOptions } from 'electron';
import type { Hub } from '../hub';
import { cutShortBy } from './cut-short';
import { words } from './words';

/** Asks before these hubs are stopped, if that would cut an agent's turn short. */
export async function confirmStop(hubs: readonly Hub[]): Promise<boolean> {
  const teams: string[] = [];
  for (const hub of hubs) {
    const names = (await cutShortBy(hub)).join(', ');
    if (names) teams.push(hubs.length > 1 ? `${names} (${basename(hub.project.root)})` : names);
  }
  if (teams.length === 0) return true;
  const { stillWorking, stopDetail, stopThem, cancel } = words();
  const question: MessageBoxOptions = {
    type: 'question',
    title: 'Bullpen',
    message: stillWorking(teams.join('; ')),
    detail: stopDetail,
    buttons: [cancel, stopThem],
    defaultId: 0,
    cancelId: 0,
  };
  // With no parent the question can slip behind the window, and Quit would seem dead until it was found.
  const parent = BrowserWindow.getFocusedWindow();
  const { response } = await (parent ? dialog.showMessageBox(parent, question) : dialog.showMessageBox(question));
  return response === 1;
}
