import { clsx } from 'clsx';
import { type ReactNode, useState } from 'react';
import { useQuery } from '../hub';
import { Loading } from '../ui';
import { Home } from './home';
import { ProjectSteps } from './project-steps';

/** What shows while no project is open. */
export function Welcome(): ReactNode {
  const { data: lobby, error, refresh } = useQuery('lobby.get', {});
  const [chosen, setChosen] = useState<string | null>();
  if (!lobby) return <Loading error={error} />;
  const path = chosen === undefined ? lobby.pending : chosen;
  return (
    <main className="flex h-full overflow-auto [font-variant-ligatures:none]">
      {/* The form is not centred, or it would jump under the pointer when a template has fewer agents. */}
      <div className={clsx('mx-auto h-fit w-full max-w-4xl px-8 py-6', path ? 'mt-[max(0px,50vh-24rem)]' : 'my-auto')}>
        {path ? (
          <ProjectSteps key={path} path={path} clis={lobby.clis} onBack={() => setChosen(null)} />
        ) : (
          <Home lobby={lobby} onChoose={setChosen} onChanged={refresh} />
        )}
      </div>
    </main>
  );
}
