import { clsx } from 'clsx';
import { Circle, CircleCheck, CircleDashed, CircleDot, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { type FeatureSummary, type FeatureView, STEPS, stateOfStep } from '../../shared/feature';
import { hasEnded } from '../../shared/task';
import { Badge } from '../ui';

const TONES = {
  todo: 'neutral',
  doing: 'accent',
  review: 'warn',
  done: 'ok',
  failed: 'danger',
  cancelled: 'neutral',
} as const;

const LOOKS = {
  passed: [CircleCheck, 'text-ok'],
  current: [CircleDot, 'font-medium text-accent'],
  stopped: [CircleX, 'text-danger'],
  ahead: [Circle, 'text-muted'],
  unasked: [CircleDashed, 'text-faint'],
} as const;

export function Steps({ feature }: { feature: FeatureView }): ReactNode {
  const { t } = useTranslation();
  return (
    <ol aria-label={t('workflow.steps')} className="flex items-center gap-2">
      {STEPS.map((step) => {
        const state = stateOfStep(feature, step);
        const [Icon, look] = LOOKS[state];
        return (
          <li
            key={step}
            aria-current={state === 'current' ? 'step' : undefined}
            className={clsx('flex flex-1 items-center gap-1.5 whitespace-nowrap last:flex-none', look)}
          >
            <Icon role="img" aria-hidden={false} aria-label={t(`workflow.state.${state}`)} />
            {t(`workflow.step.${step}`)}
            {step !== STEPS.at(-1) && <span className="ml-0.5 h-px flex-1 bg-line-strong" />}
          </li>
        );
      })}
    </ol>
  );
}

export function StandingBadge({ feature: { step, status } }: { feature: FeatureSummary }): ReactNode {
  const { t } = useTranslation();
  if (hasEnded(status) || !step) return <Badge tone={TONES[status]}>{t(`board.status.${status}`)}</Badge>;
  return <Badge tone={step === 'confirm' ? 'warn' : 'accent'}>{t(`workflow.step.${step}`)}</Badge>;
}
