import { t } from 'i18next';
import { create } from 'zustand';
import type { AttentionItem } from '../../shared/api/attention';
import { showAgent } from '../app/navigation';
import { call } from '../hub';
import { toast } from '../ui';

export const JUMP_KEYS = 'mod+.';

/** Whether the list is open, and the key of the entry last jumped to. */
export const useNeedsYou = create<{ open: boolean; current?: string }>(() => ({ open: false }));

/** Goes to where an entry is answered: the list or, if it offers no answers, the agent's terminal. */
export function jumpTo({ key, agent, actions }: AttentionItem): void {
  const inTerminal = agent !== undefined && actions.length === 0;
  useNeedsYou.setState({ open: !inTerminal, current: key });
  if (inTerminal) showAgent(agent);
}

export function jumpToNext(): void {
  call('attention.list', {}).then((items) => {
    const index = items.findIndex(({ key }) => key === useNeedsYou.getState().current);
    const next = items[(index + 1) % items.length];
    if (next) jumpTo(next);
    else toast.ok(t('attention.none'));
  }, toast.error);
}
