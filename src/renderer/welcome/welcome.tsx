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
      {/* Not centred, or the form would jump under the pointer when a template has fewer agents. */}
      <div className="mx-auto h-fit w-full max-w-4xl px-8 pt-[max(1.5rem,50vh-22rem)] pb-6">
        {path ? (
          <ProjectSteps key={path} path={path} clis={lobby.clis} onBack={() => setChosen(null)} />
        ) : (
          <Home lobby={lobby} onChoose={setChosen} onChanged={refresh} />
        )}
      </div>
    </main>
  );
}
