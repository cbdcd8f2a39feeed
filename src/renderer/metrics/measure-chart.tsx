import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Measure, Series } from './measures';
import { Trend } from './trend';

interface MeasureChartProps {
  measure: Measure;
  series: Series;
  compact?: boolean;
}

/** A measure's line or, until it has a figure, what will bring one. */
export function MeasureChart({ measure, series, compact }: MeasureChartProps): ReactNode {
  const { t } = useTranslation();
  const { id, column, caption: _, ...drawing } = measure;
  const points = series.points.map((point) => ({ x: point.at, value: point[column] }));
  if (points.every(({ value }) => value === null)) {
    return (
      <p
        className={clsx(
          'grid h-full place-items-center rounded-md border border-dashed px-2 text-center text-balance text-faint',
          compact ? 'text-2xs' : 'text-xs',
        )}
      >
        {t(`metrics.${id}.empty`)}
      </p>
    );
  }
  return <Trend label={t(`metrics.${id}.name`)} points={points} axis={series.axis} compact={compact} {...drawing} />;
}
