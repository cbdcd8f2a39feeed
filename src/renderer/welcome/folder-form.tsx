import { FolderOpen } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { useTranslation } from 'react-i18next';
import { create } from 'zustand';
import { useCommand, useQuery } from '../hub';
import { Button, Input } from '../ui';
import { fromHome } from './from-home';

/** It outlasts the form, so that a mistyped path is still there to mend after Back. */
const useTyped = create<string>(() => '');

interface FolderFormProps {
  home: string;
  canPick: boolean;
  onChoose(path: string): void;
}

/** A browser cannot show the hub's machine in a dialog, so a path can always be typed, with completion. */
export function FolderForm({ home, canPick, onChoose }: FolderFormProps): ReactNode {
  const { t } = useTranslation();
  const listId = useId();
  const typed = useTyped();
  const path = typed.trim();
  const { data: folders } = useQuery('lobby.complete', { path: path || '~/' }, { keepPrevious: true });
  const pick = useCommand('lobby.pick', { toast: true });
  // The list shows only what holds the typed text, so it has to spell home as the person does.
  const spell = (folder: string): string => (path.startsWith('~') ? fromHome(folder, home) : folder);
  return (
    <form
      className="flex gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        onChoose(path);
      }}
    >
      <Input
        autoFocus
        required
        aria-label={t('welcome.folder')}
        placeholder="~/code/my-project"
        list={listId}
        spellCheck={false}
        className="h-9! flex-1 font-mono"
        value={typed}
        onChange={(event) => useTyped.setState(event.target.value, true)}
      />
      <datalist id={listId}>
        {folders?.map((folder) => (
          <option key={folder} value={spell(folder)} />
        ))}
      </datalist>
      <Button type="submit" size="lg">
        {t('welcome.openButton')}
      </Button>
      {canPick && (
        <Button
          size="lg"
          icon={FolderOpen}
          onClick={() => pick.run({}).then((picked) => picked?.path && onChoose(picked.path))}
        >
          {t('welcome.browse')}
        </Button>
      )}
    </form>
  );
}
