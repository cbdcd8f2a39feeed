import { MessagesSquare } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { answerOf } from '../attention/words';
import { useCommand, useQuery } from '../hub';
import { Button, EmptyState, ErrorNote, Loading, Notice, Page, SearchInput, useAgentNames } from '../ui';
import { Composer } from './composer';
import { addToDraft } from './draft';
import { Members } from './members';
import { SearchResults } from './search-results';
import { type Goal, Timeline } from './timeline';

function Empty(): ReactNode {
  const { t } = useTranslation();
  const [lead, first = lead, second = lead] = useAgentNames();
  const example = t(second === lead ? 'chat.shortExample' : 'chat.example', { lead, first, second });
  return (
    <EmptyState icon={MessagesSquare} title={t('chat.none')} hint={t('chat.noneHint')}>
      <Button onClick={() => addToDraft(example)}>{example}</Button>
    </EmptyState>
  );
}

function Pauses(): ReactNode {
  const { t } = useTranslation();
  const answer = useCommand('attention.answer', { toast: true });
  const pauses = useQuery('attention.list', {}).data?.filter(({ kind }) => kind === 'chat_loop');
  return pauses?.map((item) => {
    const { key, actions, data } = item;
    const buttons = actions.map((action, index) => (
      <Button
        key={action}
        size="sm"
        variant={index ? 'secondary' : 'primary'}
        onClick={() => answer.run({ key, action })}
      >
        {answerOf(t, item, action)}
      </Button>
    ));
    return (
      <Notice key={key} tone="warn" action={buttons}>
        {t('chat.paused', { agents: data?.agents })}
      </Notice>
    );
  });
}

export function ChatView(): ReactNode {
  const { t } = useTranslation();
  const { data: summary, error, loading } = useQuery('chat.summary', {});
  const [search, setSearch] = useState('');
  const [goal, setGoal] = useState<Goal>();
  const searchField = <SearchInput label={t('chat.search')} value={search} onChange={setSearch} />;
  return (
    <Page title={t('chat.title')} actions={searchField}>
      <div className="flex min-h-0 flex-1">
        <div className="flex min-w-0 flex-1 flex-col">
          <ErrorNote error={error} className="m-4" />
          {loading && <Loading />}
          {summary && (summary.last === 0 ? <Empty /> : <Timeline summary={summary} goal={goal} />)}
          <div className="mx-auto flex w-full max-w-200 flex-col gap-2 px-4 pt-1 pb-4">
            <Pauses />
            <Composer onSent={() => setGoal({})} />
          </div>
        </div>
        <aside
          aria-label={t(search.trim() ? 'chat.results' : 'chat.members')}
          className="w-64 shrink-0 overflow-y-auto border-l p-2 pt-3 2xl:w-80"
        >
          {search.trim() ? <SearchResults search={search.trim()} onPick={(seq) => setGoal({ seq })} /> : <Members />}
        </aside>
      </div>
    </Page>
  );
}
