import type { ComponentType, ReactNode } from 'react';
import { create } from 'zustand';
import { Loading } from './progress';

/** Leaves the window's first moments to the view that is showing. */
const AFTER_LAUNCH_MS = 1000;

const loaders: (() => Promise<void>)[] = [];

/**
 * A component whose code is fetched apart from the rest, with `Meanwhile` in its place until then. React's own `lazy`
 * suspends even on code that has come, and React holds back what has suspended for 300 ms.
 */
export function lazily<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  Meanwhile: ComponentType<Props> = () => <Loading />,
): ComponentType<Props> {
  const useCode = create<{ Drawn: ComponentType<Props>; fault?: unknown }>(() => ({ Drawn: Meanwhile }));
  let loading: Promise<void> | undefined;
  const loadOnce = (): Promise<void> =>
    (loading ??= load().then(
      (Drawn) => useCode.setState({ Drawn }),
      (fault: unknown) => useCode.setState({ fault }),
    ));
  loaders.push(loadOnce);
  return function Lazy(props: Props): ReactNode {
    const { Drawn, fault } = useCode();
    if (fault) throw fault;
    void loadOnce();
    return <Drawn {...props} />;
  };
}

/** Fetches the code of every lazy component, one at a time, so that a first visit is as quick as any other. */
export function loadAhead(): () => void {
  const timer = setTimeout(async () => {
    for (const load of loaders) await load();
  }, AFTER_LAUNCH_MS);
  return () => clearTimeout(timer);
}
