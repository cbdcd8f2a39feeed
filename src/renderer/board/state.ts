import { create } from 'zustand';
import type { Card } from '../../shared/task';

/** The board's small dialogs, which open from any view. */
type BoardDialog = { kind: 'new' } | { kind: 'edit' | 'dispatch' | 'bind' | 'sendBack' | 'block' | 'fail'; task: Card };

export const useBoardDialog = create<{ dialog?: BoardDialog }>(() => ({}));

export function showDialog(dialog: BoardDialog): void {
  useBoardDialog.setState({ dialog });
}

export function closeDialog(): void {
  useBoardDialog.setState({ dialog: undefined });
}

export function newTask(): void {
  showDialog({ kind: 'new' });
}
