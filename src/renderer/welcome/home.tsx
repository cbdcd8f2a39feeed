import { CircleCheck, FolderGit2, Play, RefreshCw, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { LobbyView } from '../../shared/api/lobby';
import logo from '../app/logo.svg';
import { useCommand } from '../hub';
import { currentLanguage } from '../i18n/language';
import { Badge, Button, Card, ErrorNote, IconButton, Section, Segmented, Time, usePreferences } from '../ui';
import { enter } from './enter';
import { FolderForm } from './folder-form';
import { fromHome } from './from-home';

const LANGUAGES = ['en', 'zh'] as const;

interface HomeProps {
  lobby: LobbyView;
  onChoose(path: string): void;
  onChanged(): void;
}

function Recent({ lobby, onChoose, onChanged }: HomeProps): ReactNode {
  const { t } = useTranslation();
  const forget = useCommand('lobby.forget', { toast: true });
  if (lobby.recent.length === 0) {
    return <p className="rounded-lg border border-dashed px-4 py-8 text-center text-faint">{t('welcome.noRecent')}</p>;
  }
  return (
    // Half a row shows at the bottom, which says that there are more.
    <Card className="max-h-[21.5rem] divide-y overflow-auto [@media(min-height:56rem)]:max-h-[31.5rem]">
      {lobby.recent.map(({ root, name, openedAt }) => (
        <div key={root} className="flex items-center pr-2 hover:bg-sunken">
          <button
            type="button"
            title={root}
            className="flex min-w-0 flex-1 items-center gap-3 px-3 py-2 text-left"
            onClick={() => onChoose(root)}
          >
            <FolderGit2 className="size-4 text-faint" />
            <span className="min-w-0 flex-1">
              <span className="block truncate font-medium">{name}</span>
              <span className="block truncate text-xs text-faint">{fromHome(root, lobby.home)}</span>
            </span>
            <Time at={openedAt} className="text-xs text-faint" />
          </button>
          <IconButton
            icon={X}
            size="sm"
            label={t('welcome.forget', { name })}
            onClick={() => forget.run({ path: root }).then(onChanged)}
          />
        </div>
      ))}
    </Card>
  );
}

function Demo(): ReactNode {
  const { t } = useTranslation();
  const demo = useCommand('lobby.demo');
  return (
    <Card className="flex flex-col items-start gap-1 p-4">
      <h2 className="text-base font-semibold">{t('welcome.demoTitle')}</h2>
      <p className="mb-2 text-muted">{t('welcome.demoHint')}</p>
      <Button
        variant="primary"
        size="lg"
        icon={Play}
        busy={demo.pending}
        onClick={() => demo.run({ language: currentLanguage() }).then(enter)}
      >
        {t('welcome.demo')}
      </Button>
      <ErrorNote error={demo.error} className="mt-2" />
    </Card>
  );
}

function Clis({ clis }: Pick<LobbyView, 'clis'>): ReactNode {
  const { t } = useTranslation();
  return (
    <Card className="divide-y">
      {clis.map(({ engine, label, found, install }) => (
        <div key={engine} className="px-3 py-2">
          <div className="flex items-center justify-between gap-2 font-medium">
            {label}
            <Badge tone={found ? 'ok' : 'neutral'} icon={found ? CircleCheck : undefined}>
              {t(found ? 'welcome.found' : 'welcome.missing')}
            </Badge>
          </div>
          {!found && <code className="block text-2xs text-faint wrap-anywhere select-all">{install}</code>}
        </div>
      ))}
    </Card>
  );
}

export function Home(props: HomeProps): ReactNode {
  const { t } = useTranslation();
  const { lobby, onChoose, onChanged } = props;
  return (
    <>
      <header className="mb-8 flex items-center gap-4">
        <img src={logo} alt="" className="size-12" />
        <div className="flex-1">
          <h1 className="text-2xl font-semibold tracking-tight">Bullpen</h1>
          <p className="text-base text-muted">{t('welcome.tagline')}</p>
        </div>
        {/* Roles are written in this language, and Settings comes only after that. */}
        <Segmented
          label={t('settings.field.language.label')}
          value={currentLanguage()}
          options={LANGUAGES.map((value) => ({ value, label: t(`settings.choice.${value}`) }))}
          onChange={(language) => usePreferences.setState({ language })}
        />
      </header>
      <div className="grid gap-8 md:grid-cols-[minmax(0,1fr)_20rem]">
        <div className="flex flex-col gap-5">
          <Section title={t('welcome.open')}>
            <FolderForm home={lobby.home} canPick={lobby.canPick} onChoose={onChoose} />
          </Section>
          <Section title={t('welcome.recent')}>
            <Recent {...props} />
          </Section>
        </div>
        <div className="flex flex-col gap-5">
          <Demo />
          <Section
            title={t('welcome.clis')}
            actions={<IconButton icon={RefreshCw} size="sm" label={t('welcome.lookAgain')} onClick={onChanged} />}
          >
            <Clis clis={lobby.clis} />
          </Section>
        </div>
      </div>
    </>
  );
}
