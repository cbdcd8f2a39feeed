import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from './button';
import { submitOnModEnter } from './keys';
import { useFocusReturn } from './use-focus-return';

interface ModalProps {
  onClose(): void;
  title: ReactNode;
  description?: ReactNode;
  /** Buttons, the main one last. */
  footer?: ReactNode;
  /** Makes body and footer one form, so that Enter and a `type="submit"` button send it. */
  onSubmit?(): void;
  wide?: boolean;
  children?: ReactNode;
}

/** A form starts in its first field. Anything else takes the focus itself, so that a stray Enter presses nothing. */
function focusFirstField(event: Event): void {
  const dialog = event.currentTarget as HTMLElement;
  event.preventDefault();
  (dialog.querySelector<HTMLElement>('form :is(input, textarea, select):enabled') ?? dialog).focus();
}

function Modal(props: ModalProps & { className: string }): ReactNode {
  const { onClose, title, description, footer, onSubmit, className, children } = props;
  const { t } = useTranslation();
  const Body = onSubmit ? 'form' : 'div';
  const returnFocus = useFocusReturn(true);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 bg-black/40" />
        <Radix.Content
          {...(!description && { 'aria-describedby': undefined })}
          onOpenAutoFocus={focusFirstField}
          onCloseAutoFocus={returnFocus}
          className={clsx('fixed z-40 flex flex-col border-line-strong bg-surface shadow-pop outline-none', className)}
        >
          <div className="px-5 pt-4 pr-12 pb-2">
            <Radix.Title className="text-base font-semibold wrap-anywhere">{title}</Radix.Title>
            {description && <Radix.Description className="mt-1 text-muted">{description}</Radix.Description>}
          </div>
          <Body
            className="flex min-h-0 flex-1 flex-col"
            onKeyDown={onSubmit && submitOnModEnter}
            onSubmit={(event) => {
              event.preventDefault();
              event.stopPropagation();
              onSubmit?.();
            }}
          >
            <div className="flex min-h-0 flex-1 flex-col gap-3 overflow-y-auto px-5 pt-1 pb-4">{children}</div>
            {footer && <div className="flex items-center justify-end gap-2 border-t px-5 py-3">{footer}</div>}
          </Body>
          <Button
            variant="ghost"
            icon={X}
            aria-label={t('ui.close')}
            onClick={onClose}
            className="absolute top-3 right-3"
          />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function Dialog(props: ModalProps): ReactNode {
  const place = 'inset-x-0 top-[10vh] mx-auto max-h-[82vh] max-w-[94vw] animate-pop rounded-xl border';
  return <Modal {...props} className={clsx(place, props.wide ? 'w-3xl' : 'w-lg')} />;
}

/** A dialog along the right edge, for the details of one thing. */
export function Sheet(props: ModalProps): ReactNode {
  const place = 'inset-y-0 right-0 max-w-[94vw] animate-slide border-l';
  return <Modal {...props} className={clsx(place, props.wide ? 'w-4xl 2xl:w-6xl' : 'w-xl')} />;
}
