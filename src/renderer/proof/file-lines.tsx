import { clsx } from 'clsx';
import { Plus } from 'lucide-react';
import { Fragment, type KeyboardEvent, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { LineComment } from '../../shared/api/landing';
import { Button } from '../ui';
import { Comment, CommentForm } from './comments';
import type { FileDiff, Row } from './read-patch';

const ROWS_AT_ONCE = 1000;
const LOOKS = {
  add: { row: 'bg-ok-soft', sign: '+', tone: 'text-ok' },
  del: { row: 'bg-danger-soft', sign: '−', tone: 'text-danger' },
  normal: { row: '', sign: '', tone: '' },
};

/** A file is one stop for Tab, and the arrow keys go from line to line. */
function step(event: KeyboardEvent<HTMLElement>): void {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  const all = [...(event.currentTarget.closest('[data-file]')?.querySelectorAll<HTMLElement>('[data-line]') ?? [])];
  all[all.indexOf(event.currentTarget) + by]?.focus();
}

function Line({ row, first, onComment }: { row: Row; first: boolean; onComment(from: HTMLElement): void }): ReactNode {
  const { t } = useTranslation();
  const { kind, text, before, after } = row;
  if (kind === 'hunk') return <div className="truncate bg-sunken py-0.5 pr-3 pl-24 text-faint">{text}</div>;
  if (kind === 'note') return <div className="pl-24 font-sans text-faint">{t('proof.noNewline')}</div>;
  const look = LOOKS[kind];
  return (
    <div className={clsx('group flex', look.row)}>
      <button
        type="button"
        data-line
        tabIndex={first ? 0 : -1}
        onClick={(event) => onComment(event.currentTarget)}
        onKeyDown={step}
        className="relative flex w-24 shrink-0 cursor-pointer items-start text-right text-faint select-none"
      >
        <span className="sr-only">
          {t(after ? 'proof.commentOn' : 'proof.commentOnRemoved', { line: after ?? before })}
        </span>
        <span aria-hidden className="w-9">
          {before}
        </span>
        <span aria-hidden className="w-9">
          {after}
        </span>
        <span aria-hidden className={clsx('w-6 text-center', look.tone)}>
          {look.sign}
        </span>
        <span className="absolute top-0.5 right-1 hidden size-4 place-items-center rounded bg-accent-solid text-white group-hover:grid group-has-focus-visible:grid">
          <Plus className="size-3" />
        </span>
      </button>
      <span className="min-w-0 flex-1 pr-3 whitespace-pre-wrap wrap-anywhere">{text}</span>
    </div>
  );
}

export function FileLines({
  task,
  file,
  comments,
}: {
  task: string;
  file: FileDiff;
  comments: LineComment[];
}): ReactNode {
  const { t } = useTranslation();
  const [writing, setWriting] = useState<{ index: number; line: number; from: HTMLElement }>();
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const rows = file.rows.slice(0, limit);
  const listed = (which: (comment: LineComment) => boolean): ReactNode =>
    comments.filter(which).map((comment) => <Comment key={comment.id} task={task} comment={comment} />);
  const close = (): void => {
    writing?.from.focus();
    setWriting(undefined);
  };
  return (
    <div data-file={file.path} className="font-mono text-xs/5 [tab-size:4]">
      {rows.length === 0 && <p className="px-3 py-2 font-sans text-faint">{t('proof.noLines')}</p>}
      {rows.map((row, index) => (
        <Fragment key={index}>
          <Line
            row={row}
            first={index === 1}
            onComment={(from) => setWriting({ index, line: row.anchor ?? 1, from })}
          />
          {listed(({ line }) => line === row.after)}
          {writing?.index === index && <CommentForm task={task} path={file.path} line={writing.line} onClose={close} />}
        </Fragment>
      ))}
      {file.rows.length > limit && (
        <Button variant="ghost" className="w-full font-sans" onClick={() => setLimit(limit + ROWS_AT_ONCE)}>
          {t('proof.moreLines', { count: file.rows.length - limit })}
        </Button>
      )}
      {listed(({ line }) => !rows.some(({ after }) => after === line))}
    </div>
  );
}
