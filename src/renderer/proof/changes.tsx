import { MessageSquare, RefreshCw } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import type { Proof } from '../../shared/api/landing';
import { hasEnded } from '../../shared/task';
import { useCommand, useQuery } from '../hub';
import { Badge, Button, ErrorNote, IconButton, Loading, Notice, Section } from '../ui';
import { FileLines } from './file-lines';
import { Fold, LIST } from './fold';
import { type FileDiff, readPatch } from './read-patch';

/** A longer file starts closed, and so does every file after that many rows in all. */
const OPEN_ROWS = { each: 400, all: 1200 };
const MOST_UNLOCKED = 50;
const TONES = { added: 'ok', deleted: 'danger', renamed: 'accent' } as const;

function Counts({ files }: { files: FileDiff[] }): ReactNode {
  const total = (key: 'additions' | 'deletions'): number => files.reduce((sum, file) => sum + file[key], 0);
  return (
    <span className="flex shrink-0 gap-1.5 text-xs tabular-nums">
      {total('additions') > 0 && <span className="text-ok">+{total('additions')}</span>}
      {total('deletions') > 0 && <span className="text-danger">−{total('deletions')}</span>}
    </span>
  );
}

function File({ proof, file, open }: { proof: Proof; file: FileDiff; open: boolean }): ReactNode {
  const { t } = useTranslation();
  const { path, renamedFrom, change } = file;
  const comments = proof.comments.filter((comment) => comment.path === path);
  const name = renamedFrom ? `${renamedFrom} → ${path}` : path;
  const folderEnd = name.lastIndexOf('/') + 1;
  const summary = (
    <>
      <span title={name} className="flex min-w-0 font-mono text-xs">
        <span className="truncate text-muted">{name.slice(0, folderEnd)}</span>
        <span className="max-w-full shrink-0 truncate font-medium">{name.slice(folderEnd)}</span>
      </span>
      {change !== 'modified' && <Badge tone={TONES[change]}>{t(`proof.change.${change}`)}</Badge>}
      <span className="flex-1" />
      {comments.length > 0 && <Badge icon={MessageSquare}>{comments.length}</Badge>}
      <Counts files={[file]} />
    </>
  );
  return (
    <Fold summary={summary} open={open || comments.length > 0}>
      <FileLines task={proof.task} file={file} comments={comments} />
    </Fold>
  );
}

function Unlocked({ proof: { task, status }, paths }: { proof: Proof; paths: string[] }): ReactNode {
  const { t } = useTranslation();
  const adopt = useCommand('landing.adopt');
  if (paths.length === 0) return null;
  return (
    <Section title={t('proof.unlocked')} hint={t('proof.unlockedHint')}>
      <ul className={LIST}>
        {paths.slice(0, MOST_UNLOCKED).map((path) => (
          <li key={path} className="flex min-h-9 items-center gap-2 pr-2 pl-2.5">
            <span className="min-w-0 flex-1 font-mono text-xs wrap-anywhere">{path}</span>
            {!hasEnded(status) && (
              <Button size="sm" busy={adopt.pending} onClick={() => adopt.run({ task, files: [path] })}>
                {t('proof.adopt')}
              </Button>
            )}
          </li>
        ))}
        {paths.length > MOST_UNLOCKED && (
          <li className="px-2.5 py-2 text-xs text-faint">{t('proof.more', { count: paths.length - MOST_UNLOCKED })}</li>
        )}
      </ul>
      <ErrorNote error={adopt.error} />
    </Section>
  );
}

export function Changes({ proof }: { proof: Proof }): ReactNode {
  const { t } = useTranslation();
  const { data: diff, error, refresh } = useQuery('landing.diff', { task: proof.task });
  const patch = diff?.patch ?? '';
  const files = useMemo(() => readPatch(patch), [patch]);
  const live = proof.status === 'doing';
  const judged = proof.status === 'review';
  if (!diff)
    return judged ? (
      <Section title={t('proof.changes')}>
        <Loading error={error} />
      </Section>
    ) : (
      <ErrorNote error={error} />
    );
  let rows = 0;
  const starts = (file: FileDiff): boolean => {
    if (file.change === 'deleted' || file.rows.length === 0 || file.rows.length > OPEN_ROWS.each) return false;
    rows += file.rows.length;
    return rows <= OPEN_ROWS.all;
  };
  const actions = (
    <>
      {files.length > 0 && <span className="text-xs text-faint">{t('proof.files', { count: files.length })}</span>}
      {files.length > 0 && <Counts files={files} />}
      {live && <IconButton size="sm" icon={RefreshCw} label={t('proof.refresh')} onClick={refresh} />}
    </>
  );
  return (
    <>
      {(files.length > 0 || live || judged) && (
        <Section title={t('proof.changes')} actions={actions}>
          {files.length === 0 && <p className="text-faint">{t(live ? 'proof.noChanges' : 'proof.unchanged')}</p>}
          <div className={`${LIST} empty:hidden`}>
            {files.map((file) => (
              <File key={`${file.change} ${file.path}`} proof={proof} file={file} open={starts(file)} />
            ))}
          </div>
          {diff.truncated && <Notice tone="warn">{t('proof.truncated', { count: diff.files.length })}</Notice>}
        </Section>
      )}
      <Unlocked proof={proof} paths={diff.unlocked} />
    </>
  );
}
