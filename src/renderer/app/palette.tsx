import { Command, defaultFilter } from 'cmdk';
import { Search } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { StatusIcon } from '../board/marks';
import { useQuery } from '../hub';
import { AgentDot } from '../ui';
import { useFocusReturn } from '../ui/use-focus-return';
import { closeAppDialog, commandActions, viewActions } from './actions';
import { KeyCaps } from './key-caps';
import { openTask, showAgent } from './navigation';
import type { Action } from './view-spec';

const MOST_PER_GROUP = 12;
/** Below this, the letters are found only scattered through a long title. */
const MIN_SCORE = 0.05;

interface Entry {
  label: string;
  note?: string;
  /** Its English name finds it too, so that nobody has to switch to an input method. */
  english?: string;
  mark: ReactNode;
  keys?: string;
  run(): void;
}

function useGroups(searching: boolean): [heading: string, entries: Entry[]][] {
  const { t } = useTranslation();
  const agents = useQuery('agent.list', {}).data ?? [];
  const tasks = useQuery('task.list', searching ? {} : null).data ?? [];
  const ofAction = ({ label, icon: Icon, ...rest }: Action): Entry => ({
    ...rest,
    label: t(label),
    english: t(label, { lng: 'en' }),
    mark: <Icon />,
  });
  return [
    [t('app.goTo'), viewActions.map(ofAction)],
    [
      t('app.agents'),
      agents.map(({ name, role }) => ({
        label: name,
        note: role,
        mark: <AgentDot name={name} />,
        run: () => showAgent(name),
      })),
    ],
    [t('app.commands'), commandActions.map(ofAction)],
    [
      t('app.tasks'),
      tasks.map(({ id, title, status }) => ({
        label: title,
        note: id,
        mark: <StatusIcon status={status} />,
        run: () => openTask(id),
      })),
    ],
  ];
}

export function Palette(): ReactNode {
  const { t } = useTranslation();
  const [search, setSearch] = useState('');
  const returnFocus = useFocusReturn(true);
  const words = search.trim();
  const scoreOf = ({ label, note = '', english = '' }: Entry): number =>
    words ? Math.max(...[label, note, english].map((name) => defaultFilter(name, words))) : 1;
  const groups = useGroups(words !== '')
    .map(([heading, entries]) => ({
      heading,
      found: entries
        .map((entry) => ({ ...entry, score: scoreOf(entry) }))
        .filter(({ score }) => score >= MIN_SCORE)
        .sort((a, b) => b.score - a.score)
        .slice(0, words ? MOST_PER_GROUP : undefined),
    }))
    .filter(({ found }) => found.length > 0)
    .sort((a, b) => (b.found[0]?.score ?? 0) - (a.found[0]?.score ?? 0));

  return (
    <Dialog.Root open onOpenChange={closeAppDialog}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-black/40" />
        <Dialog.Content
          aria-describedby={undefined}
          onCloseAutoFocus={returnFocus}
          className="fixed inset-x-0 top-[12vh] z-40 mx-auto w-xl animate-pop overflow-hidden rounded-xl border border-line-strong bg-raised shadow-pop"
        >
          <Dialog.Title className="sr-only">{t('app.palette')}</Dialog.Title>
          <Command label={t('app.palette')} shouldFilter={false} vimBindings={false} loop>
            <div className="flex items-center gap-2.5 border-b px-4">
              <Search className="size-4 text-faint" />
              <Command.Input
                value={search}
                onValueChange={setSearch}
                placeholder={t('app.paletteHint')}
                className="h-12 flex-1 text-base outline-none"
              />
            </div>
            <Command.List label={t('app.results')} className="max-h-[56vh] scroll-py-8 overflow-y-auto p-1.5">
              <Command.Empty className="py-8 text-center text-muted">{t('app.nothingFound')}</Command.Empty>
              {groups.map(({ heading, found }) => (
                <Command.Group
                  key={heading}
                  heading={<div className="px-2.5 pt-2 pb-1 text-xs text-faint">{heading}</div>}
                >
                  {found.map(({ label, note, mark, keys, run }) => (
                    <Command.Item
                      key={`${label} ${note}`}
                      value={`${heading} ${label} ${note}`}
                      onSelect={() => {
                        closeAppDialog();
                        // An open dialog holds on to the focus, which the action may want to move.
                        setTimeout(run);
                      }}
                      className="flex h-8 items-center gap-2.5 rounded-md px-2.5 select-none aria-selected:bg-accent-soft"
                    >
                      <span className="grid w-4 shrink-0 place-items-center text-muted">{mark}</span>
                      <span className="truncate">{label}</span>
                      <span className="flex-1 text-right whitespace-nowrap text-faint">{note}</span>
                      {keys && <KeyCaps keys={keys} />}
                    </Command.Item>
                  ))}
                </Command.Group>
              ))}
            </Command.List>
          </Command>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
