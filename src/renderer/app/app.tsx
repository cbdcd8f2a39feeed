import { KeyRound, Unplug } from 'lucide-react';
import { Tooltip } from 'radix-ui';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useConnection } from '../hub';
import { EmptyState, Loading, lazily } from '../ui';
import { Toasts } from '../ui/toast';
import { Boundary } from './boundary';
import { Workspace } from './workspace';

const Welcome = lazily(async () => (await import('../welcome/welcome')).Welcome);

function Instruction({ text, command }: { text: string; command: string }): ReactNode {
  return (
    <>
      {text}
      <code className="mx-auto mt-3 block w-fit rounded-md border bg-surface px-3 py-1.5 text-fg select-all">
        {command}
      </code>
    </>
  );
}

function Place(): ReactNode {
  const { t } = useTranslation();
  const { state, place } = useConnection();
  if (state === 'signed-out') {
    const hint = <Instruction text={t('app.signedOutHint')} command="team link" />;
    return <EmptyState icon={KeyRound} title={t('app.signedOut')} hint={hint} />;
  }
  if (place) return place === 'lobby' ? <Welcome /> : <Workspace />;
  if (state === 'connecting') return <Loading />;
  return (
    <EmptyState icon={Unplug} title={t('app.down')} hint={<Instruction text={t('app.downHint')} command="team up" />} />
  );
}

export function App(): ReactNode {
  return (
    <Tooltip.Provider delayDuration={400}>
      <Boundary>
        <Place />
      </Boundary>
      <Toasts />
    </Tooltip.Provider>
  );
}
