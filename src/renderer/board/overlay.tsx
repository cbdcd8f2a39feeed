import type { ReactNode } from 'react';
import { useParams } from '../app/navigation';
import { BindDialog } from '../runs/bind-dialog';
import { DispatchDialog, ReasonDialog } from './dialogs';
import { closeDialog, useBoardDialog } from './state';
import { TaskForm } from './task-form';
import { TaskSheet } from './task-sheet';

function OpenDialog(): ReactNode {
  const dialog = useBoardDialog((state) => state.dialog);
  if (!dialog) return null;
  if (dialog.kind === 'new') return <TaskForm />;
  if (dialog.kind === 'edit') return <TaskForm task={dialog.task} />;
  if (dialog.kind === 'dispatch') return <DispatchDialog task={dialog.task} />;
  if (dialog.kind === 'bind') return <BindDialog task={dialog.task} onClose={closeDialog} />;
  return <ReasonDialog kind={dialog.kind} task={dialog.task} />;
}

export function BoardOverlay(): ReactNode {
  const { card } = useParams();
  return (
    <>
      {card && <TaskSheet id={card} />}
      <OpenDialog />
    </>
  );
}
