import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { create } from 'zustand';
import { HUB, HUMAN, sameName } from '../../shared/names';

/** Ordered so that the first few, which most teams stop at, are far apart. */
const HUES = [285, 235, 160, 55, 350, 195, 115, 320, 25, 260, 140, 85, 215, 5, 178, 302];

/** A name of this length fits any column, so it needs no tooltip. */
const SHORT_NAME_CHARS = 6;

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

/** The person and the hub have names on the bus that nobody calls them by. */
export function useSpokenName(name: string): string {
  const { t } = useTranslation();
  if (name === HUMAN) return t('ui.you');
  return name === HUB ? 'Bullpen' : name;
}

export function AgentDot({ name }: { name: string }): ReactNode {
  const background = useAgentColor()(name);
  return <span className="inline-block size-2 shrink-0 rounded-[3px]" style={{ background }} />;
}

export function AgentName({ name, className }: { name: string; className?: string }): ReactNode {
  const spoken = useSpokenName(name);
  return (
    <span className={clsx('inline-flex min-w-0 items-center gap-1.5 font-medium in-[td]:align-top', className)}>
      <AgentDot name={name} />
      <span title={spoken.length > SHORT_NAME_CHARS ? spoken : undefined} className="truncate">
        {spoken}
      </span>
    </span>
  );
}

export function AgentAvatar({ name }: { name: string }): ReactNode {
  const background = useAgentColor()(name);
  const [initial] = useSpokenName(name);
  return (
    <span
      aria-hidden
      className="mt-0.5 grid size-7 shrink-0 place-items-center rounded-md text-xs font-semibold text-surface"
      style={{ background }}
    >
      {initial?.toUpperCase()}
    </span>
  );
}
