import { create } from 'zustand';

type Params = Record<string, string | undefined>;

interface Route {
  view: string;
  params: Params;
}

function readAddress(): Route {
  const [, view = '', query] = /^#\/([^?]*)\??(.*)/.exec(location.hash) ?? [];
  return { view, params: Object.fromEntries(new URLSearchParams(query)) };
}

/** Where the person is. It is kept in the address, so a reload and Back keep their meaning. */
export const useRoute = create<Route>(readAddress);

addEventListener('popstate', () => useRoute.setState(readAddress()));

export function navigate(view: string, params: Params = {}): void {
  const query = new URLSearchParams(Object.entries(params).filter((entry): entry is [string, string] => !!entry[1]));
  const address = `#/${view}${query.size > 0 ? `?${query}` : ''}`;
  if (view === useRoute.getState().view) history.replaceState(null, '', address);
  else history.pushState(null, '', address);
  useRoute.setState(readAddress());
}

export function useParams(): Params {
  return useRoute((route) => route.params);
}

/** Changes some of the current view's parameters. An empty one is removed. */
export function setParams(changes: Params): void {
  const { view, params } = useRoute.getState();
  navigate(view, { ...params, ...changes });
}

/** Opens a task's card over the current view, or closes it. */
export function openTask(id: string | undefined): void {
  setParams({ card: id });
}

/** Goes to an agent's terminal. */
export function showAgent(name: string): void {
  navigate('team', { agent: name });
}
