import { type ReactNode, useId } from 'react';
import { Area, AreaChart, CartesianGrid, ReferenceLine, ResponsiveContainer, Tooltip, XAxis, YAxis } from 'recharts';

export interface TrendPoint {
  x: number;
  value: number | null;
}

/** How the horizontal axis reads. */
export interface Axis {
  format(x: number): string;
  /** Each point is a bucket of its own, not a moment in a running figure. */
  buckets: boolean;
}

interface TrendProps {
  label: string;
  points: TrendPoint[];
  axis: Axis;
  format(value: number): string;
  color: string;
  top: number;
  /** A dashed line to read the figure against. */
  mark?: number;
  /** Without axes and grid. */
  compact?: boolean;
}

const AXIS = { tick: { fill: 'var(--color-faint)', fontSize: 11 }, tickLine: false, axisLine: false };
const MARGIN = { top: 8, right: 6, bottom: 4, left: 2 };

const TICKS = [0, 0.5, 1];

/** Evenly spread, without two that read the same. */
function ticksOf(points: TrendPoint[], { format }: Axis): number[] {
  const [first, last] = [points[0]?.x ?? 0, points.at(-1)?.x ?? 0];
  const ticks = TICKS.map((part) => first + (last - first) * part);
  return ticks.filter((x, index) => ticks.findIndex((other) => format(other) === format(x)) === index);
}

export function Trend({ label, points, axis, format, color, top, mark, compact }: TrendProps): ReactNode {
  const fill = useId();
  const last = points.findLastIndex(({ value }) => value !== null);
  return (
    <ResponsiveContainer initialDimension={{ width: 1, height: 1 }}>
      <AreaChart data={points} margin={MARGIN} aria-label={label} accessibilityLayer={!compact}>
        <linearGradient id={fill} x2="0" y2="1">
          <stop stopColor={color} stopOpacity={0.24} />
          <stop offset="1" stopColor={color} stopOpacity={0.02} />
        </linearGradient>
        {!compact && <CartesianGrid vertical={false} stroke="var(--color-line)" />}
        <XAxis
          {...AXIS}
          hide={compact}
          dataKey="x"
          type={axis.buckets ? 'category' : 'number'}
          domain={axis.buckets ? undefined : ['dataMin', 'dataMax']}
          tickFormatter={axis.format}
          ticks={axis.buckets ? undefined : ticksOf(points, axis)}
          interval="preserveStartEnd"
          minTickGap={32}
          tickMargin={6}
          height={24}
        />
        <YAxis {...AXIS} hide={compact} domain={[0, top]} ticks={[0, top / 2, top]} tickFormatter={format} width={44} />
        {mark !== undefined && <ReferenceLine y={mark} stroke="var(--color-faint)" strokeDasharray="3 3" />}
        <Tooltip
          isAnimationActive={false}
          cursor={{ stroke: 'var(--color-line-strong)' }}
          content={({ payload }) => {
            const point: TrendPoint | undefined = payload[0]?.payload;
            return (
              point?.value != null && (
                <div className="rounded-md border border-line-strong bg-raised px-2 py-1 text-xs whitespace-nowrap tabular-nums shadow-pop">
                  <span className="font-semibold">{format(point.value)}</span>
                  <span className="ml-2 text-muted">{axis.format(point.x)}</span>
                </div>
              )
            );
          }}
        />
        <Area
          dataKey="value"
          type={axis.buckets ? 'linear' : 'stepAfter'}
          stroke={color}
          strokeWidth={1.75}
          fill={`url(#${fill})`}
          fillOpacity={1}
          isAnimationActive={false}
          dot={({ cx, cy, index }) =>
            cy != null &&
            (axis.buckets || index === last) && <circle key={index} cx={cx} cy={cy} r={2.75} fill={color} />
          }
          activeDot={{ r: 4, stroke: 'var(--color-raised)' }}
        />
      </AreaChart>
    </ResponsiveContainer>
  );
}
