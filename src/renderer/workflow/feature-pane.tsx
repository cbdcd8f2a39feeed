import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { DesignReview } from '../../shared/feature';
import { TaskLink } from '../app/task-link';
import { useQuery } from '../hub';
import { AgentName, Badge, Card, Loading, Markdown } from '../ui';
import { Decision } from './decision';
import { Steps } from './progress';
import { TaskTable } from './task-table';

const VERDICT_TONES = { waiting: 'neutral', ok: 'ok', issues: 'warn', silent: 'neutral' } as const;

function Fold({ title, open, children }: { title: string; open: boolean; children: ReactNode }): ReactNode {
  return (
    <details open={open} className="group">
      <summary className="flex items-center gap-1.5 font-semibold select-none">
        <ChevronRight className="text-faint group-open:rotate-90" />
        {title}
      </summary>
      <Card className="mt-2 px-4 py-3">{children}</Card>
    </details>
  );
}

function Reviews({ reviews }: { reviews: DesignReview[] }): ReactNode {
  const { t } = useTranslation();
  return (
    <ul className="grid grid-cols-[auto_auto_auto_1fr] gap-x-3 gap-y-2">
      {reviews.map(({ message, round, agent, verdict, text }, index) => (
        <li key={message} className="col-span-full grid grid-cols-subgrid items-start justify-items-start">
          <span className="text-faint">{round !== reviews[index - 1]?.round && t('workflow.round', { round })}</span>
          <AgentName name={agent} />
          <Badge tone={VERDICT_TONES[verdict]}>{t(`workflow.verdict.${verdict}`)}</Badge>
          {verdict === 'issues' && <Markdown text={text} className="min-w-0" />}
        </li>
      ))}
    </ul>
  );
}

export function FeaturePane({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const { data: feature, error } = useQuery('workflow.show', { feature: id });
  if (!feature) return <Loading error={error} />;
  const { text, facts, analysis, design, reviews, tasks } = feature;
  const isPlanned = tasks.length > 0;
  return (
    <article aria-label={feature.title} className="min-w-0 flex-1 overflow-y-auto">
      <div className="mx-auto flex max-w-5xl flex-col gap-4 p-5">
        <div className="flex items-baseline gap-2">
          <TaskLink id={id} />
          <h2 className="max-h-32 overflow-y-auto text-base font-semibold whitespace-pre-wrap wrap-anywhere">{text}</h2>
        </div>
        <Steps feature={feature} />
        <Decision feature={feature} />
        {isPlanned && <TaskTable feature={feature} />}
        {reviews.length > 0 && (
          <Fold title={t('workflow.reviews')} open={!isPlanned}>
            <Reviews reviews={reviews} />
          </Fold>
        )}
        {design && (
          <Fold title={t('workflow.step.design')} open={!isPlanned}>
            <Markdown text={design} />
          </Fold>
        )}
        {analysis && (
          <Fold title={t('workflow.impact')} open={!design && !isPlanned}>
            <Markdown text={analysis} />
          </Fold>
        )}
        <Fold title={t('workflow.facts')} open={!analysis && !design && !isPlanned}>
          <pre className="text-xs whitespace-pre-wrap text-muted wrap-anywhere">{facts}</pre>
        </Fold>
      </div>
    </article>
  );
}
