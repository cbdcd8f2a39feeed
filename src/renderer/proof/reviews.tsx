import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Review } from '../../shared/api/landing';
import { AgentName, Badge, Section, Time } from '../ui';
import { Fold, LIST, Mark } from './fold';

function Verdict({ review, latest }: { review: Review; latest: boolean }): ReactNode {
  const { t } = useTranslation();
  const { reviewer, round, passed, score, items, outdated, at } = review;
  const summary = (
    <>
      <Mark passed={passed} />
      <span className="font-medium">{t('proof.round', { round })}</span>
      <AgentName name={reviewer} className="text-xs text-muted" />
      <span className="flex-1" />
      {outdated && <Badge>{t('proof.outdated')}</Badge>}
      <Badge tone={passed ? 'ok' : 'danger'}>{score}/10</Badge>
      <Time at={at} className="text-xs text-faint" />
    </>
  );
  return (
    <Fold summary={summary} open={latest}>
      <ul className="grid grid-cols-[auto_fit-content(9rem)_1fr] gap-x-2 gap-y-1.5 bg-sunken py-2 pr-3 pl-8">
        {items.map(({ item, pass, evidence }) => (
          <li key={item} className="col-span-3 grid grid-cols-subgrid">
            <Mark passed={pass} className="mt-[3px]" />
            <span className="pr-2 wrap-anywhere">{item}</span>
            <span className="whitespace-pre-wrap text-muted wrap-anywhere">{evidence}</span>
          </li>
        ))}
      </ul>
    </Fold>
  );
}

export function Reviews({ reviews }: { reviews: Review[] }): ReactNode {
  const { t } = useTranslation();
  if (reviews.length === 0) return null;
  return (
    <Section title={t('proof.reviews')}>
      <div className={LIST}>
        {reviews.toReversed().map((review, index) => (
          <Verdict key={review.round} review={review} latest={index === 0} />
        ))}
      </div>
    </Section>
  );
}
