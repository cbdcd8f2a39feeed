import { Braces, ChevronDown, ChevronRight, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { FieldRow } from '../../shared/api/status';
import { useQuery } from '../hub';
import { AgentName, Badge, Button, EmptyState, Loading, SearchInput, Table, Time } from '../ui';
import { FieldSheet, NewFieldDialog } from './field-sheet';
import { Value } from './value';

const INDENT_PX = 16;

function toggled(paths: readonly string[], path: string): string[] {
  return paths.includes(path) ? paths.filter((other) => other !== path) : [...paths, path];
}

export function FieldsTab(): ReactNode {
  const { t } = useTranslation();
  const { data, error } = useQuery('state.tree', {});
  const [filter, setFilter] = useState('');
  const [folded, setFolded] = useState<string[]>([]);
  const [opened, setOpened] = useState<string>();
  const [adding, setAdding] = useState(false);
  if (!data) return <Loading error={error} />;

  const wanted = filter.trim().toLowerCase();
  const rows = data.rows.filter(({ path }) =>
    wanted ? path.toLowerCase().includes(wanted) : !folded.some((group) => path.startsWith(`${group}.`)),
  );
  const nameOf = ({ path, key, depth, value }: FieldRow): ReactNode => (
    <div className="flex items-center gap-1" style={{ paddingLeft: wanted ? 0 : depth * INDENT_PX }}>
      {value === undefined && !wanted ? (
        <Button
          size="sm"
          variant="ghost"
          icon={folded.includes(path) ? ChevronRight : ChevronDown}
          aria-label={t(folded.includes(path) ? 'status.unfold' : 'status.fold', { path })}
          onClick={() => setFolded(toggled(folded, path))}
        />
      ) : (
        <span className="size-6 shrink-0" />
      )}
      <button
        type="button"
        aria-label={path}
        onClick={() => setOpened(path)}
        className={`text-left font-mono text-xs wrap-anywhere hover:text-accent hover:underline ${value === undefined ? 'font-semibold' : ''}`}
      >
        {wanted ? path : key}
      </button>
    </div>
  );
  const ownersOf = ({ owners, value }: FieldRow): ReactNode => (
    <div className="flex flex-wrap gap-1">
      {owners.map((role) => (
        <Badge key={role}>{role}</Badge>
      ))}
      {owners.length === 0 && value !== undefined && <span className="text-xs text-faint">{t('status.noOwner')}</span>}
    </div>
  );
  const add = (
    <Button icon={Plus} onClick={() => setAdding(true)}>
      {t('status.newField')}
    </Button>
  );
  const row = data.rows.find(({ path }) => path === opened);

  return (
    <>
      {data.rows.length === 0 ? (
        <EmptyState icon={Braces} title={t('status.empty')} hint={t('status.emptyHint')}>
          {add}
        </EmptyState>
      ) : (
        <>
          <div className="flex justify-between gap-2 px-4 py-2">
            <SearchInput label={t('status.filter')} value={filter} onChange={setFilter} />
            {add}
          </div>
          <div className="min-h-0 flex-1 overflow-y-auto">
            <Table
              label={t('status.tab.fields')}
              rows={rows}
              rowKey={({ path }) => path}
              columns={[
                { header: t('status.field'), cell: nameOf, className: 'w-1/4' },
                {
                  header: t('status.value'),
                  cell: ({ value }) => value !== undefined && <Value value={value} />,
                  className: 'w-2/5',
                },
                { header: t('status.owner'), cell: ownersOf },
                { header: t('status.writer'), cell: ({ writer }) => writer && <AgentName name={writer} /> },
                {
                  header: t('status.changed'),
                  numeric: true,
                  cell: ({ at }) => at && <Time at={at} seconds className="text-muted" />,
                },
              ]}
            />
            {rows.length === 0 && <p className="p-8 text-center text-muted">{t('app.nothingFound')}</p>}
          </div>
        </>
      )}
      {row && <FieldSheet row={row} etag={data.etag} onClose={() => setOpened(undefined)} />}
      {adding && <NewFieldDialog onClose={() => setAdding(false)} />}
    </>
  );
}
