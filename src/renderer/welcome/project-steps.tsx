import { ArrowLeft } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Inspection, LobbyView } from '../../shared/api/lobby';
import { call } from '../hub';
import { Button, ErrorNote, IconButton, Loading } from '../ui';
import { enter } from './enter';
import { MistakePrompt, PlainPrompt, TrustPrompt } from './prompts';
import { TeamForm } from './team-form';

interface ProjectStepsProps {
  path: string;
  clis: LobbyView['clis'];
  onBack(): void;
}

/** Takes a folder through whatever it lacks, and starts its team as soon as it lacks nothing. */
export function ProjectSteps({ path, clis, onBack }: ProjectStepsProps): ReactNode {
  const { t } = useTranslation();
  const [found, setFound] = useState<Inspection>();
  const [error, setError] = useState<Error>();
  const [busy, setBusy] = useState(false);

  const attempt = useCallback(async (work: () => Promise<unknown>): Promise<void> => {
    setBusy(true);
    setError(undefined);
    await work().catch(setError);
    setBusy(false);
  }, []);
  const advance = useCallback(
    (step: Promise<Inspection>) =>
      attempt(async () => {
        const next = await step;
        setFound(next);
        if (next.state === 'ready' && next.untrusted.length === 0) enter(await call('lobby.open', { path }));
      }),
    [attempt, path],
  );
  const look = useCallback(() => void advance(call('lobby.inspect', { path })), [advance, path]);
  useEffect(look, [look]);

  function step(): ReactNode {
    if (found?.state === 'plain')
      return <PlainPrompt busy={busy} onInit={() => advance(call('lobby.git_init', { path }))} />;
    if (found?.state === 'mistaken') return <MistakePrompt mistake={found} busy={busy} onCheck={look} />;
    if (found?.state === 'new') {
      return (
        <TeamForm
          proposal={found.proposal}
          clis={clis}
          busy={busy}
          onStart={(choices) => advance(call('lobby.init', { path, ...choices }))}
        />
      );
    }
    if (error) return <Button onClick={look}>{t('welcome.mistake.again')}</Button>;
    if (!found?.untrusted.length) return <Loading label={found && t('welcome.starting')} />;
    return (
      <TrustPrompt
        commands={found.untrusted}
        busy={busy}
        onOpen={(trust) => attempt(() => call('lobby.open', { path, trust }).then(enter))}
      />
    );
  }

  return (
    <>
      <header className="mb-5 flex items-center gap-3">
        <IconButton icon={ArrowLeft} variant="secondary" label={t('welcome.back')} onClick={onBack} />
        <h1 className="max-w-3/5 shrink-0 truncate text-xl font-semibold tracking-tight">
          {found?.name ?? t('welcome.open')}
        </h1>
        <span title={found?.root} className="truncate font-mono text-xs text-faint">
          {found?.root ?? path}
        </span>
      </header>
      <ErrorNote error={error} className="mb-4" />
      {step()}
    </>
  );
}
