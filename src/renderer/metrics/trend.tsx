import { type ReactNode, useId } from 'react';
import {
  Area,
  AreaChart,
  CartesianGrid,
  ReferenceLine,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  type XAxisTickContentProps,
  YAxis,
  type YAxisTickContentProps,
} from 'recharts';
import type { Axis } from './axis';

export interface TrendPoint {
  x: number;
  value: number | null;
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

const AXIS = { tickLine: false, axisLine: false };
const MARGIN = { top: 8, right: 6, bottom: 4, left: 2 };

/** Recharts' own label measures each of its words in the page, which costs a layout apiece. */
function tickOf(
  format: (value: number) => string,
  dy: string,
): (tick: XAxisTickContentProps | YAxisTickContentProps) => ReactNode {
  return ({ x, y, textAnchor, payload }) => (
    <text x={x} y={y} dy={dy} textAnchor={textAnchor} className="fill-faint text-2xs">
      {format(payload.value)}
    </text>
  );
}

export function Trend({ label, points, axis, format, color, top, mark, compact }: TrendProps): ReactNode {
  const fill = useId();
  const last = points.findLastIndex(({ value }) => value !== null);
  return (
    <ResponsiveContainer>
      <AreaChart data={points} margin={MARGIN} aria-label={label} accessibilityLayer={!compact}>
        <linearGradient id={fill} x2="0" y2="1">
          <stop stopColor={color} stopOpacity={0.24} />
          <stop offset="1" stopColor={color} stopOpacity={0.02} />
        </linearGradient>
        {!compact && <CartesianGrid vertical={false} syncWithTicks stroke="var(--color-line)" />}
        <XAxis
          {...AXIS}
          hide={compact}
          dataKey="x"
          type={axis.buckets ? 'category' : 'number'}
          domain={axis.buckets ? undefined : ['dataMin', 'dataMax']}
          tickFormatter={axis.format}
          tick={tickOf(axis.format, '0.71em')}
          ticks={axis.ticks}
          interval="preserveStartEnd"
          minTickGap={8}
          tickMargin={6}
          height={24}
        />
        <YAxis
          {...AXIS}
          hide={compact}
          domain={[0, top]}
          ticks={[0, top / 2, top]}
          tick={tickOf(format, '0.355em')}
          interval={0}
          width={44}
        />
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
