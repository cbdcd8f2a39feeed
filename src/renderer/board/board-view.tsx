import { Flag, Plus, SearchX, SquareKanban } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_TITLE_CHARS } from '../../shared/limits';
import { PRIORITIES } from '../../shared/task';
import { setParams, useParams } from '../app/navigation';
import { useQuery } from '../hub';
import { Button, EmptyState, isComposing, Loading, Page, SearchInput, Segmented, Select } from '../ui';
import { BoardColumns } from './board-columns';
import { type Column, columnsOf, isTroubled } from './columns';
import { DependencyGraph } from './graph';
import { SEARCH_ID } from './keyboard';
import { OwnerSelect } from './owner-select';
import { Schedules } from './schedules';
import { newTask } from './state';

const MODES = ['columns', 'graph', 'schedules'] as const;
const NO_FILTERS = { search: '', owner: '', priority: '', flagged: '' };

function Filters(): ReactNode {
  const { t } = useTranslation();
  const { search = '', owner = '', priority = '', flagged } = useParams();
  const priorities = PRIORITIES.map((value) => ({ value, label: t(`board.priority.${value}`) }));
  return (
    <>
      <SearchInput
        id={SEARCH_ID}
        className="w-48"
        maxLength={MAX_TITLE_CHARS}
        label={t('board.search')}
        value={search}
        onChange={(text) => setParams({ search: text })}
        onKeyDown={({ key, currentTarget, nativeEvent }) =>
          (key === 'Enter' || key === 'ArrowDown') && !isComposing(nativeEvent) && currentTarget.blur()
        }
      />
      <OwnerSelect
        aria-label={t('board.field.owner')}
        className="max-w-40"
        none={t('board.anyOwner')}
        value={owner}
        onChange={(value) => setParams({ owner: value })}
      />
      <Select
        aria-label={t('board.field.priority')}
        value={priority}
        onChange={(value) => setParams({ priority: value })}
        options={[{ value: '', label: t('board.anyPriority') }, ...priorities]}
      />
      <Button
        variant="ghost"
        icon={Flag}
        aria-pressed={!!flagged}
        onClick={() => setParams({ flagged: flagged ? '' : '1' })}
      >
        {t('board.flagged')}
      </Button>
    </>
  );
}

function onlyTroubled({ id, cards }: Column): Column {
  const troubled = cards.filter(isTroubled);
  return { id, cards: troubled, count: troubled.length };
}

function Cards({ graph }: { graph: boolean }): ReactNode {
  const { t } = useTranslation();
  const { search, owner, priority, flagged } = useParams();
  const [pages, setPages] = useState(1);
  const filter = { search: search?.trim() || undefined, owner, priority: PRIORITIES.find((one) => one === priority) };
  const input = graph ? {} : { ...filter, pages: pages > 1 ? pages : undefined };
  const { data, error } = useQuery('task.board', input, { keepPrevious: true });
  if (!data) return <Loading error={error} />;
  const all = columnsOf(data);
  if (graph)
    return <DependencyGraph tasks={all.flatMap(({ cards }) => cards).sort((a, b) => a.createdAt - b.createdAt)} />;
  const columns = flagged ? all.map(onlyTroubled) : all;
  if (columns.some(({ count }) => count > 0))
    return <BoardColumns columns={columns} onMore={() => setPages(pages + 1)} />;
  return search || owner || priority || flagged ? (
    <EmptyState icon={SearchX} title={t('board.noMatch')}>
      <Button onClick={() => setParams(NO_FILTERS)}>{t('board.clearFilters')}</Button>
    </EmptyState>
  ) : (
    <EmptyState icon={SquareKanban} title={t('board.empty')} hint={t('board.emptyHint')}>
      <Button icon={Plus} onClick={newTask}>
        {t('board.firstTask')}
      </Button>
    </EmptyState>
  );
}

export function BoardView(): ReactNode {
  const { t } = useTranslation();
  const params = useParams();
  const mode = MODES.find((one) => one === params.mode) ?? 'columns';
  const modes = (
    <Segmented
      label={t('board.show')}
      value={mode}
      onChange={(value) => setParams({ mode: value })}
      options={MODES.map((value) => ({ value, label: t(`board.mode.${value}`) }))}
    />
  );
  const actions = (
    <>
      {mode === 'columns' && <Filters />}
      <Button variant="primary" icon={Plus} onClick={newTask}>
        {t('board.newTask')}
      </Button>
    </>
  );
  return (
    <Page title={t('board.title')} hint={<div className="flex">{modes}</div>} actions={actions}>
      {mode === 'schedules' ? <Schedules /> : <Cards graph={mode === 'graph'} />}
    </Page>
  );
}
