import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { CheckRun } from '../../shared/api/landing';
import { hubWords, outputWords } from '../i18n/hub-words';
import { Badge, formatDuration, formatPercent, Section } from '../ui';
import { Fold, LIST, Mark, Output } from './fold';

function Check({ check }: { check: CheckRun }): ReactNode {
  const { t } = useTranslation();
  const { name, command, passed, failsOnHead, coverage, coverageProblem, output, durationMs } = check;
  const summary = (
    <>
      <Mark passed={passed} />
      <span title={name} className="max-w-40 shrink-0 truncate font-medium">
        {name}
      </span>
      <code title={command} className="min-w-0 flex-1 truncate text-xs text-faint">
        {command}
      </code>
      {failsOnHead && <Badge tone="warn">{t('proof.failsOnHead')}</Badge>}
      {coverage !== null && <Badge>{t('proof.coverage', { percent: formatPercent(coverage / 100) })}</Badge>}
      {coverageProblem && passed && <Badge tone="warn">{t('proof.noCoverage')}</Badge>}
      <span className="text-xs text-faint tabular-nums">{formatDuration(durationMs)}</span>
    </>
  );
  return (
    <Fold summary={summary} open={!passed}>
      <Output text={outputWords(output) || t('proof.noOutput')} className="max-h-60" />
      {coverageProblem && (
        <p className="border-t px-3 py-1.5 text-xs text-muted wrap-anywhere">{hubWords(coverageProblem)}</p>
      )}
    </Fold>
  );
}

export function Checks({ checks }: { checks: CheckRun[] }): ReactNode {
  const { t } = useTranslation();
  if (checks.length === 0) return null;
  return (
    <Section title={t('proof.checks')}>
      <div className={LIST}>
        {checks.map((check) => (
          <Check key={check.name} check={check} />
        ))}
      </div>
    </Section>
  );
}
