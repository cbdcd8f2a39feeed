import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { navigate } from '../app/navigation';
import { useQuery } from '../hub';
import { Button, ErrorNote, NO_FIGURE, Tooltip } from '../ui';
import { exportCsv } from './export-csv';
import { MeasureChart } from './measure-chart';
import { measuresOf, runningSeries } from './measures';

/** Today's three figures, small enough to sit beside the terminals. */
export function MetricsPanel(): ReactNode {
  const { t } = useTranslation();
  const { data, error } = useQuery('metrics.live', {});
  const series = data && runningSeries(data);
  return (
    <section aria-label={t('metrics.title')} className="flex h-[212px] shrink-0 flex-col pb-1.5">
      <div className="flex h-9 shrink-0 items-center justify-between pr-1.5 pl-3">
        <button type="button" className="rounded font-semibold hover:text-accent" onClick={() => navigate('metrics')}>
          {t('metrics.today')}
        </button>
        <Button variant="ghost" size="sm" icon={Download} onClick={() => exportCsv({})}>
          {t('metrics.export')}
        </Button>
      </div>
      <ErrorNote error={error} className="mx-3" />
      {series &&
        measuresOf(t, data, series).map((measure) => {
          const value = data.today[measure.column];
          return (
            <div key={measure.id} data-metric={measure.id} className="flex min-h-0 flex-1 items-center gap-2 px-3">
              <Tooltip content={t(`metrics.${measure.id}.meaning`)} side="left">
                <div className="w-36 shrink-0">
                  <div className="text-xs text-muted">{t(`metrics.${measure.id}.short`)}</div>
                  <div className="flex items-baseline gap-1.5 whitespace-nowrap tabular-nums">
                    <span className="text-lg leading-6 font-semibold">
                      {value == null ? NO_FIGURE : measure.format(value)}
                    </span>
                    {value != null && <span className="truncate text-2xs text-faint">{measure.caption}</span>}
                  </div>
                </div>
              </Tooltip>
              <div className="h-12 min-w-0 flex-1">
                <MeasureChart measure={measure} series={series} compact />
              </div>
            </div>
          );
        })}
    </section>
  );
}
