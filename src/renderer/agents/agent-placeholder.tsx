import { PackageOpen, Plug, ShieldQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { AgentProblem, AgentView } from '../../shared/api/agents';
import { useCommand, useQuery } from '../hub';
import { Button, EmptyState, ErrorNote, Select } from '../ui';
import { CopyButton } from './copy-button';

/** Those that need no command to be written. */
const ENGINE_CHOICES = ['claude', 'codex', 'gemini', 'opencode', 'manual'] as const;
const CODE = 'rounded-md border bg-sunken font-mono text-xs text-fg';

function NotInstalled({
  agent,
  problem,
}: {
  agent: AgentView;
  problem: AgentProblem & { kind: 'not_installed' };
}): ReactNode {
  const { t } = useTranslation();
  const restart = useCommand('agent.restart', { toast: true });
  const change = useCommand('agent.set', { toast: true });
  const others = ENGINE_CHOICES.filter((engine) => engine !== agent.engine).map((value) => ({ value, label: value }));
  const hint = problem.install ? (
    <div className={`${CODE} mt-1 flex items-center gap-1 py-0.5 pr-0.5 pl-2 text-left`}>
      <code>{problem.install}</code>
      <CopyButton text={problem.install} />
    </div>
  ) : (
    t('agents.putOnPath')
  );
  return (
    <EmptyState icon={PackageOpen} title={t('agents.notInstalled', { program: problem.program })} hint={hint}>
      <Button busy={restart.pending} onClick={() => restart.run({ agent: agent.name })}>
        {t('agents.lookAgain')}
      </Button>
      <Select
        aria-label={t('agents.otherEngine')}
        value=""
        options={[{ value: '' as const, label: t('agents.otherEngine'), disabled: true }, ...others]}
        onChange={(engine) => engine && change.run({ agent: agent.name, engine })}
      />
    </EmptyState>
  );
}

function Untrusted(): ReactNode {
  const { t } = useTranslation();
  const lines = useQuery('config.get', {}).data?.untrusted ?? [];
  const trust = useCommand('config.trust', { toast: true });
  const hint = (
    <pre className={`${CODE} mt-1 px-2 py-1 text-left whitespace-pre-wrap wrap-anywhere`}>{lines.join('\n')}</pre>
  );
  return (
    <div className="flex min-h-full">
      <EmptyState icon={ShieldQuestion} title={t('agents.untrusted')} hint={hint}>
        <Button variant="primary" busy={trust.pending} onClick={() => trust.run({})}>
          {t('agents.trust')}
        </Button>
      </EmptyState>
    </div>
  );
}

/** The texts hold the agent's token, so they are copied and never drawn. */
function Connect({ name }: { name: string }): ReactNode {
  const { t } = useTranslation();
  const { data, error } = useQuery('agent.connect', { agent: name });
  return (
    <EmptyState icon={Plug} title={t('agents.connect', { name })} hint={t('agents.connectHint', { name })}>
      <ErrorNote error={error} />
      <div className="flex flex-wrap justify-center gap-2">
        {data &&
          (['shell', 'mcp', 'prompt'] as const).map((part) => (
            <CopyButton key={part} text={data[part]}>
              {t(`agents.connectPart.${part}`)}
            </CopyButton>
          ))}
      </div>
    </EmptyState>
  );
}

/** What fills the tile of an agent that can have no terminal, and undefined for one that can. */
export function placeholderFor(agent: AgentView): ReactNode {
  const { name, engine, problem } = agent;
  if (engine === 'manual') return <Connect name={name} />;
  if (problem?.kind === 'untrusted') return <Untrusted />;
  return problem?.kind === 'not_installed' ? <NotInstalled agent={agent} problem={problem} /> : undefined;
}
