import { Bot, Cpu, FileCode, FlaskConical, Gauge, GitBranch, Palette, SquareKanban } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { setParams, useParams } from '../app/navigation';
import { useQuery } from '../hub';
import { Loading, Page } from '../ui';
import { Appearance } from './appearance';
import { CollectionForm } from './collection';
import { Engines } from './engines';
import { FileEditor } from './file-editor';
import { FORMS } from './forms';
import { GroupForm } from './group';

const PAGES = {
  agents: Bot,
  engines: Cpu,
  checks: FlaskConical,
  tasks: SquareKanban,
  git: GitBranch,
  limits: Gauge,
  file: FileCode,
  appearance: Palette,
};
type PageName = keyof typeof PAGES;

function Content({ page }: { page: PageName }): ReactNode {
  const { data, error } = useQuery('config.get', {});
  if (page === 'appearance') return <Appearance />;
  if (page === 'engines') return <Engines />;
  if (!data) return <Loading error={error} />;
  if (page === 'file') return <FileEditor text={data.text} />;
  return FORMS[page].map((form) =>
    'settings' in form ? (
      <GroupForm key={form.id} group={form} config={data.config} />
    ) : (
      <CollectionForm key={form.id} collection={form} config={data.config} />
    ),
  );
}

export function SettingsView(): ReactNode {
  const { t } = useTranslation();
  const { page: asked = '' } = useParams();
  const page = Object.hasOwn(PAGES, asked) ? (asked as PageName) : 'agents';
  return (
    <Page title={t('settings.title')} hint={t('settings.hint')}>
      <div className="flex min-h-0 flex-1">
        <nav aria-label={t('settings.title')} className="flex w-48 shrink-0 flex-col gap-0.5 border-r p-2">
          {Object.entries(PAGES).map(([name, Icon]) => (
            <button
              key={name}
              type="button"
              aria-current={name === page ? 'page' : undefined}
              onClick={() => setParams({ page: name })}
              className="flex h-8 items-center gap-2 rounded-md px-2 text-muted hover:bg-hover aria-[current]:bg-hover aria-[current]:font-medium aria-[current]:text-fg"
            >
              <Icon />
              {t(`settings.page.${name}`)}
            </button>
          ))}
        </nav>
        <div
          key={page}
          className="flex min-w-0 flex-1 flex-col items-center gap-6 overflow-y-auto px-6 py-5 [scrollbar-gutter:stable] *:w-full *:max-w-4xl"
        >
          <Content page={page} />
        </div>
      </div>
    </Page>
  );
}
