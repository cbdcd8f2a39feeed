import { FileText, Plus, Route } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import type { FeatureSummary } from '../../shared/feature';
import { setParams, useParams } from '../app/navigation';
import { useQuery } from '../hub';
import { Button, EmptyState, ErrorNote, Loading, Page, Time } from '../ui';
import { NewFeatureDialog, TemplateDialog } from './dialogs';
import { FeaturePane } from './feature-pane';
import { StandingBadge } from './progress';

function bringIntoSight(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

function FeatureList({ features, shown }: { features: FeatureSummary[]; shown: string }): ReactNode {
  const { t } = useTranslation();
  return (
    <ul aria-label={t('workflow.title')} className="w-64 shrink-0 divide-y overflow-y-auto border-r 2xl:w-80">
      {features.map((feature) => (
        <li key={feature.id}>
          <button
            type="button"
            ref={feature.id === shown ? bringIntoSight : undefined}
            aria-current={feature.id === shown || undefined}
            onClick={() => setParams({ task: feature.id })}
            className="flex w-full flex-col gap-1.5 px-4 py-2.5 text-left hover:bg-sunken aria-[current]:bg-sunken aria-[current]:shadow-[inset_2px_0_var(--color-accent)]"
          >
            <span className="line-clamp-2 font-medium wrap-anywhere">{feature.title}</span>
            <span className="flex items-center gap-2 text-xs text-faint">
              {feature.id}
              <StandingBadge feature={feature} />
              <Time at={feature.createdAt} className="ml-auto" />
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}

export function WorkflowView(): ReactNode {
  const { t } = useTranslation();
  const { data, error, loading } = useQuery('workflow.list', {});
  const { task: feature, dialog } = useParams();
  const shown =
    feature ?? (data?.find(({ step, status }) => step === 'confirm' && status === 'review') ?? data?.[0])?.id;
  // Once shown, a feature stays so while others are added or change their step.
  useEffect(() => void (shown && !feature && setParams({ task: shown })), [shown, feature]);
  const close = (): void => setParams({ dialog: undefined });
  const begin = (
    <Button variant="primary" icon={Plus} onClick={() => setParams({ dialog: 'new' })}>
      {t('workflow.new')}
    </Button>
  );
  const actions = (
    <>
      <Button icon={FileText} onClick={() => setParams({ dialog: 'template' })}>
        {t('workflow.template')}
      </Button>
      {shown && begin}
    </>
  );
  return (
    <Page title={t('workflow.title')} actions={actions}>
      <ErrorNote error={error} className="m-4" />
      {loading && <Loading />}
      {data && !shown && (
        <EmptyState icon={Route} title={t('workflow.none')} hint={t('workflow.noneHint')}>
          {begin}
        </EmptyState>
      )}
      {data && shown && (
        <div className="flex min-h-0 flex-1">
          <FeatureList features={data} shown={shown} />
          <FeaturePane key={shown} id={shown} />
        </div>
      )}
      {dialog === 'new' && <NewFeatureDialog onClose={close} />}
      {dialog === 'template' && <TemplateDialog onClose={close} />}
    </Page>
  );
}
