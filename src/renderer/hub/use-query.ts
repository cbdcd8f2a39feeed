import { useRef, useSyncExternalStore } from 'react';
import type { CommandName, Input, Output } from '../../shared/api';
import type { HubError } from './connection';
import { queryFor } from './query-cache';

export interface QueryResult<Data> {
  data: Data | undefined;
  error: HubError | undefined;
  /** No answer for this input has come yet. */
  loading: boolean;
  refresh(): void;
}

const SKIPPED: Pick<ReturnType<typeof queryFor>, 'answer' | 'watch' | 'refresh'> = {
  answer: {},
  watch: () => () => {},
  refresh: () => {},
};

/**
 * A read that stays live. A null input skips it. With `keepPrevious`, the last input's data stays until the new
 * answer comes, so that a filter or a page does not blank the view.
 */
export function useQuery<Name extends CommandName>(
  name: Name,
  input: Input<Name> | null,
  { keepPrevious = false }: { keepPrevious?: boolean } = {},
): QueryResult<Output<Name>> {
  const query = input === null ? SKIPPED : queryFor(name, input);
  const { data, error } = useSyncExternalStore(query.watch, () => query.answer);
  const loading = input !== null && data === undefined && !error;
  const shown = useRef(data);
  if (!(loading && keepPrevious)) shown.current = data;
  return { data: shown.current as Output<Name> | undefined, error, loading, refresh: query.refresh };
}
