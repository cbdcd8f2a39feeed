import { clsx } from 'clsx';
import { Flag, Workflow } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Card } from '../../shared/task';
import { openTask } from '../app/navigation';
import { AgentName, EmptyState } from '../ui';
import { isTroubled } from './columns';
import { type Layout, layOut } from './graph-layout';
import { StatusIcon } from './marks';

const [WIDTH, HEIGHT, GAP_X, GAP_Y] = [192, 56, 48, 24];
const left = (column: number): number => column * (WIDTH + GAP_X);
const top = (row: number): number => row * (HEIGHT + GAP_Y);

/** Crosses the gap that ends at `x`, from one height to another. */
const curve = (x: number, from: number, to: number): string =>
  `C${x - GAP_X / 2} ${from} ${x - GAP_X / 2} ${to} ${x} ${to}`;

/** Where cards stand in its way, an edge runs in the lane under their row. */
function pathOf({ from, to }: Layout<Card>['edges'][number], nodes: Layout<Card>['nodes']): string {
  const [start, end] = [top(from.row) + HEIGHT / 2, top(to.row) + HEIGHT / 2];
  const [next, last] = [left(from.column + 1), left(to.column)];
  const barred = nodes.some(({ row, column }) => row === from.row && column > from.column && column < to.column);
  const lane = barred ? start + (HEIGHT + GAP_Y) / 2 : start;
  const way =
    next === last ? curve(last, start, end) : `${curve(next, start, lane)}H${last - GAP_X}${curve(last, lane, end)}`;
  return `M${next - GAP_X} ${start}${way}`;
}

/** Who waits for whom, from left to right. */
export function DependencyGraph({ tasks }: { tasks: readonly Card[] }): ReactNode {
  const { t } = useTranslation();
  const [pointed, setPointed] = useState<string>();
  const { nodes, edges } = layOut(tasks);
  if (nodes.length === 0)
    return <EmptyState icon={Workflow} title={t('board.noGraph')} hint={t('board.noGraphHint')} />;
  const width = left(Math.max(...nodes.map(({ column }) => column))) + WIDTH;
  const height = top(Math.max(...nodes.map(({ row }) => row))) + HEIGHT + GAP_Y;
  return (
    <div className="flex-1 overflow-auto bg-canvas p-6">
      <p className="sticky left-0 mb-4 text-xs text-faint">{t('board.graphHint')}</p>
      <div className="relative" style={{ width, height }}>
        <svg aria-hidden width={width} height={height} fill="none" strokeWidth={1.5}>
          <marker id="graph-arrow" viewBox="0 0 6 6" refX={6} refY={3} markerWidth={5} markerHeight={5}>
            <path d="M0 0l6 3-6 3z" fill="context-stroke" />
          </marker>
          {edges.map((edge) => {
            const [from, to] = [edge.from.task, edge.to.task];
            const quiet = from.status === 'done' ? 'stroke-ok' : 'stroke-faint';
            return (
              <path
                key={`${from.id} ${to.id}`}
                data-edge={`${from.id} ${to.id}`}
                d={pathOf(edge, nodes)}
                markerEnd="url(#graph-arrow)"
                strokeDasharray={edge.part ? '4 3' : undefined}
                className={
                  from.id === pointed || to.id === pointed ? 'stroke-accent' : clsx(quiet, pointed && 'opacity-30')
                }
              />
            );
          })}
        </svg>
        {nodes.map(({ task, column, row }) => (
          <button
            key={task.id}
            type="button"
            title={task.title}
            onClick={() => openTask(task.id)}
            onPointerEnter={() => setPointed(task.id)}
            onPointerLeave={() => setPointed(undefined)}
            className="absolute flex flex-col justify-center gap-1 overflow-hidden rounded-lg border bg-raised px-2.5 text-left shadow-xs hover:border-accent"
            style={{ left: left(column), top: top(row), width: WIDTH, height: HEIGHT }}
          >
            <span className="flex items-center gap-1.5 text-xs text-faint">
              <StatusIcon status={task.status} />
              <span className="max-w-24 shrink-0 truncate tabular-nums">{task.id}</span>
              {isTroubled(task) && <Flag role="img" aria-label={t('board.flagged')} className="text-danger" />}
              {task.owner && <AgentName name={task.owner} className="ml-auto text-muted" />}
            </span>
            <span className="truncate font-medium">{task.title}</span>
          </button>
        ))}
      </div>
    </div>
  );
}
