import { Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useQuery } from '../hub';
import type { Choice } from './completion';
import { Member } from './members';

export const LIST_ID = 'chat-completions';

interface CompletionListProps {
  choices: Choice[];
  active: Choice;
  onPick(choice: Choice): void;
}

export function CompletionList({ choices, active, onPick }: CompletionListProps): ReactNode {
  const { t } = useTranslation();
  const agents = useQuery('agent.list', {}).data ?? [];
  return (
    <div
      id={LIST_ID}
      role="listbox"
      aria-label={t('chat.mention')}
      className="absolute bottom-full left-0 z-10 mb-1.5 max-h-72 w-80 overflow-y-auto rounded-lg border border-line-strong bg-raised p-1 shadow-pop"
    >
      {choices.map((choice) => {
        const agent = agents.find(({ name }) => name === choice.name);
        return (
          <div
            key={choice.name}
            id={`${LIST_ID}-${choice.name}`}
            ref={(element) => void (choice === active && element?.scrollIntoView({ block: 'nearest' }))}
            role="option"
            tabIndex={-1}
            aria-selected={choice === active}
            onMouseDown={(event) => {
              event.preventDefault();
              onPick(choice);
            }}
            className="flex h-7 items-center gap-1.5 rounded-md px-2 hover:bg-hover aria-selected:bg-accent-soft"
          >
            {agent ? (
              <Member agent={agent} />
            ) : (
              <>
                <Users className="-mx-[3px] text-muted" />
                <span className="font-medium">{choice.name}</span>
                <span className="truncate text-xs text-faint">{t(`chat.group.${choice.name}`)}</span>
              </>
            )}
          </div>
        );
      })}
    </div>
  );
}
