import { clsx } from 'clsx';
import { AtSign, ListPlus, SquareTerminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { ChatNote, ChatPost } from '../../shared/api/chat';
import { useAgent } from '../agents/use-agent';
import { showAgent } from '../app/navigation';
import { TaskLink } from '../app/task-link';
import { useCommand } from '../hub';
import { AgentAvatar, Button, IconButton, Notice, Time, useSpokenName } from '../ui';
import { addToDraft } from './draft';
import { PostText } from './post-text';
import { Receipts } from './receipts';

function Note({ post, note: { kind, detail } }: { post: ChatPost; note: ChatNote }): ReactNode {
  const { t } = useTranslation();
  const retry = useCommand('chat.retry', { toast: true });
  const again = post.retriable && (
    <Button size="sm" busy={retry.pending} onClick={() => retry.run({ post: post.seq })}>
      {t('chat.askAgain')}
    </Button>
  );
  return (
    <Notice tone={kind === 'silent' ? 'neutral' : 'warn'} action={again} className="mt-1 w-fit">
      {t(`chat.note.${kind}`, { agent: post.from, detail })}
    </Notice>
  );
}

function Placeholder({ agent }: { agent: string }): ReactNode {
  const { t } = useTranslation();
  const waits = useAgent(agent)?.state === 'needs_you';
  return (
    <p className="flex items-center gap-2 text-faint">
      <span className="rounded-full bg-hover px-2.5 font-bold tracking-widest text-muted">…</span>
      <span className={clsx('text-xs', waits && 'text-warn')}>{t(waits ? 'chat.waitsForYou' : 'chat.answering')}</span>
    </p>
  );
}

function Actions({ post: { seq, from, pending, note, task } }: { post: ChatPost }): ReactNode {
  const { t } = useTranslation();
  const agent = useAgent(from);
  const makeTask = useCommand('chat.make_task', { toast: true });
  return (
    <div className="absolute top-0.5 right-2 flex rounded-md border bg-raised opacity-0 group-hover:opacity-100 empty:hidden focus-within:opacity-100">
      {agent && <IconButton size="sm" icon={AtSign} label={t('chat.reply')} onClick={() => addToDraft(`@${from} `)} />}
      {agent && (
        <IconButton size="sm" icon={SquareTerminal} label={t('chat.terminal')} onClick={() => showAgent(from)} />
      )}
      {!pending && !note && !task && (
        <IconButton size="sm" icon={ListPlus} label={t('chat.makeTask')} onClick={() => makeTask.run({ post: seq })} />
      )}
    </div>
  );
}

export function Post({ post, found }: { post: ChatPost; found: boolean }): ReactNode {
  const { seq, from, at, pending, note, task, receipts } = post;
  return (
    <article
      data-post={seq}
      aria-busy={pending}
      className={clsx('group relative flex gap-2.5 rounded-lg px-2 py-2', found ? 'bg-warn-soft' : 'hover:bg-sunken')}
    >
      <AgentAvatar name={from} />
      <div className="min-w-0 flex-1">
        <div className="flex items-center gap-2">
          <span className="truncate font-semibold">{useSpokenName(from)}</span>
          <Time at={at} className="text-2xs text-faint" />
          {task && <TaskLink id={task} />}
        </div>
        {pending ? <Placeholder agent={from} /> : note ? <Note post={post} note={note} /> : <PostText post={post} />}
        <Receipts receipts={receipts} />
      </div>
      <Actions post={post} />
    </article>
  );
}
