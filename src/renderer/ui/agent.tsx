import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { create } from 'zustand';
import { HUB, HUMAN, sameName } from '../../shared/names';

/** Ordered so that the first few, which most teams stop at, are far apart. */
const HUES = [285, 235, 160, 55, 350, 195, 115, 320, 25, 260, 140, 85, 215, 5, 178, 302];

/** The agents' names in team.yaml's order, which gives each its colour. */
export const useAgentNames = create<string[]>(() => []);

/** Returns the function that gives an agent's CSS colour. The person and the hub are grey. */
export function useAgentColor(): (name: string | null | undefined) => string {
  const names = useAgentNames();
  return (name) => {
    const index = names.findIndex((known) => sameName(known, name ?? ''));
    if (index < 0) return 'var(--color-muted)';
    return `oklch(var(--agent-lightness) var(--agent-chroma) ${HUES[index % HUES.length]})`;
  };
}

function useSpokenName(name: string): string {
  const { t } = useTranslation();
  if (name === HUMAN) return t('ui.you');
  return name === HUB ? 'Bullpen' : name;
}

interface AgentProps {
  name: string;
  className?: string;
}

export function AgentDot({ name, className }: AgentProps): ReactNode {
  const background = useAgentColor()(name);
  return <span className={clsx('inline-block size-2 shrink-0 rounded-[3px]', className)} style={{ background }} />;
}

export function AgentName({ name, className }: AgentProps): ReactNode {
  return (
    <span className={clsx('inline-flex min-w-0 items-center gap-1.5 font-medium', className)}>
      <AgentDot name={name} />
      <span className="truncate">{useSpokenName(name)}</span>
    </span>
  );
}

export function AgentAvatar({ name, className }: AgentProps): ReactNode {
  const background = useAgentColor()(name);
  const [initial] = useSpokenName(name);
  return (
    <span
      aria-hidden
      className={clsx(
        'grid size-6 shrink-0 place-items-center rounded-md text-xs font-semibold text-surface',
        className,
      )}
      style={{ background }}
    >
      {initial?.toUpperCase()}
    </span>
  );
}
