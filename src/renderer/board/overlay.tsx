import type { ReactNode } from 'react';
import { useParams } from '../app/navigation';
import { DispatchDialog, ReasonDialog } from './dialogs';
import { useBoardDialog } from './state';
import { TaskForm } from './task-form';
import { TaskSheet } from './task-sheet';

function OpenDialog(): ReactNode {
  const dialog = useBoardDialog((state) => state.dialog);
  if (!dialog) return null;
  if (dialog.kind === 'new') return <TaskForm />;
  if (dialog.kind === 'edit') return <TaskForm task={dialog.task} />;
  if (dialog.kind === 'dispatch') return <DispatchDialog task={dialog.task} />;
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
