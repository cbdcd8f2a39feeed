import type { TFunction } from 'i18next';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { AgentView } from '../../shared/api/agents';
import { showAgent } from '../app/navigation';
import { useCommand } from '../hub';
import { Button, Notice, type Tone } from '../ui';
import { describePause, useAccount } from '../usage/account';

interface Hindrance {
  tone: Tone;
  text: string;
  /** The label of the button, which runs `command` on the agent. */
  remedy: string;
  command: 'agent.restart' | 'agent.deliver' | 'usage.continue';
}

type Pause = Parameters<typeof describePause>[1];

function hindranceOf(t: TFunction, { state, problem, mail }: AgentView, pause?: Pause | null): Hindrance | undefined {
  const restart = { remedy: t('attention.action.restart'), command: 'agent.restart' } as const;
  if (problem?.kind === 'exited') {
    const text = t(problem.restartAt ? 'agents.exitedRestarting' : 'agents.exited', { detail: problem.detail });
    return { tone: 'danger', text, ...restart };
  }
  if (state === 'offline') return { tone: 'neutral', text: t('agents.notStarted'), ...restart };
  if (pause) {
    const remedy = t(`usage.goOn.${pause.kind}`);
    return { tone: 'warn', text: describePause(t, pause), remedy, command: 'usage.continue' };
  }
  if (mail.wait !== 'offered') return undefined;
  const text = t('agents.offered', { count: mail.waiting });
  return { tone: 'accent', text, remedy: t('agents.typeNow'), command: 'agent.deliver' };
}

function Banner({ agent, tone, text, remedy, command }: Hindrance & { agent: string }): ReactNode {
  const { run, pending } = useCommand(command, { toast: true });
  const apply = (): void => {
    void run({ agent });
    showAgent(agent);
  };
  const button = (
    <Button size="sm" busy={pending} onClick={apply}>
      {remedy}
    </Button>
  );
  return (
    <div className="absolute inset-x-2 bottom-2 max-h-32 overflow-auto rounded-md bg-surface shadow-pop">
      <Notice tone={tone} action={button}>
        {text}
      </Notice>
    </div>
  );
}

/** Lies over the foot of an agent's terminal while something keeps the agent from working. */
export function AgentBanner({ agent }: { agent: AgentView }): ReactNode {
  const { t } = useTranslation();
  const hindrance = hindranceOf(t, agent, useAccount(agent.name)?.pause);
  return hindrance && <Banner agent={agent.name} {...hindrance} />;
}
