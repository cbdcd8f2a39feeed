import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from './button';
import { Dialog } from './dialog';
import { ErrorNote } from './notice';

interface FormDialogProps {
  title: string;
  description?: string;
  /** The main button's label. */
  submit: string;
  danger?: boolean;
  wide?: boolean;
  command: { pending: boolean; error?: { message: string } };
  /** Runs the command. The dialog closes unless that was refused. */
  onSubmit(): Promise<unknown>;
  onClose(): void;
  children?: ReactNode;
}

/** A form, or a confirmation, that ends in one command. */
export function FormDialog({ submit, danger, command, onSubmit, children, ...dialog }: FormDialogProps): ReactNode {
  const { t } = useTranslation();
  const footer = (
    <>
      <Button onClick={dialog.onClose}>{t('ui.cancel')}</Button>
      <Button type="submit" variant={danger ? 'danger' : 'primary'} busy={command.pending}>
        {submit}
      </Button>
    </>
  );
  return (
    <Dialog
      {...dialog}
      footer={footer}
      onSubmit={async () => !command.pending && (await onSubmit()) !== undefined && dialog.onClose()}
    >
      {children}
      <ErrorNote error={command.error} className="sticky bottom-0" />
    </Dialog>
  );
}
