import { MessageSquare, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { LineComment } from '../../shared/api/landing';
import { useCommand } from '../hub';
import { Badge, Button, ErrorNote, IconButton, Textarea } from '../ui';

const BOX = 'border-y bg-raised px-3 py-2 font-sans text-sm';

export function Comment({ task, comment }: { task: string; comment: LineComment }): ReactNode {
  const { t } = useTranslation();
  const remove = useCommand('landing.uncomment', { toast: true });
  const { id, line, text, sent } = comment;
  return (
    <div className={`${BOX} flex items-start gap-2`}>
      <MessageSquare className="mt-[5px] text-accent" />
      <p className="min-w-0 flex-1 py-0.5 whitespace-pre-wrap wrap-anywhere">{text}</p>
      <Badge tone={sent ? 'neutral' : 'accent'} className="mt-[3px]">
        {t(sent ? 'proof.sent' : 'proof.unsent', { line })}
      </Badge>
      {!sent && (
        <IconButton
          size="sm"
          icon={Trash2}
          label={t('proof.removeComment')}
          onClick={() => remove.run({ task, comment: id })}
        />
      )}
    </div>
  );
}

interface FormProps {
  task: string;
  path: string;
  line: number;
  onClose(): void;
}

export function CommentForm({ onClose, ...where }: FormProps): ReactNode {
  const { t } = useTranslation();
  const comment = useCommand('landing.comment');
  const field = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState('');
  // Escape closes this form, not the whole card. A dialog listens on the document, so the window hears it first.
  useEffect(() => {
    const closeOnEscape = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape' || event.target !== field.current) return;
      event.preventDefault();
      if (!event.isComposing) onClose();
    };
    window.addEventListener('keydown', closeOnEscape, true);
    return () => window.removeEventListener('keydown', closeOnEscape, true);
  }, [onClose]);
  const submit = async (): Promise<void> => {
    if (text.trim() && !comment.pending && (await comment.run({ ...where, text }))) onClose();
  };
  return (
    <div className={`${BOX} flex flex-col gap-2`}>
      <Textarea
        ref={field}
        autoFocus
        rows={2}
        aria-label={t('proof.commentOn', { line: where.line })}
        placeholder={t('proof.commentOn', { line: where.line })}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={({ key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey) && submit()}
      />
      <ErrorNote error={comment.error} />
      <div className="flex justify-end gap-1.5">
        <Button size="sm" onClick={onClose}>
          {t('ui.cancel')}
        </Button>
        <Button size="sm" variant="primary" busy={comment.pending} disabled={!text.trim()} onClick={submit}>
          {t('proof.addComment')}
        </Button>
      </div>
    </div>
  );
}
