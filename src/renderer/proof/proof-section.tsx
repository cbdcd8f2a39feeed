import type { ReactNode } from 'react';
import { useQuery } from '../hub';
import { ErrorNote } from '../ui';
import { Changes } from './changes';
import { Checks } from './checks';
import { Commit } from './commit';
import { Decisions } from './decisions';
import { Reviews } from './reviews';
import { Snapshots } from './snapshots';

/** The evidence for a task, and the person's say on it. It draws nothing until there is some. */
export function ProofSection({ task }: { task: string }): ReactNode {
  const { data: proof, error } = useQuery('landing.proof', { task });
  if (!proof) return <ErrorNote error={error} />;
  return (
    <>
      <Commit proof={proof} />
      <Checks checks={proof.checks} />
      <Reviews reviews={proof.reviews} />
      <Changes proof={proof} />
      <Snapshots task={proof.task} />
      <Decisions proof={proof} />
    </>
  );
}
