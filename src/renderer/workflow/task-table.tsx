import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { FeatureView, TaskOutcome } from '../../shared/feature';
import type { Task } from '../../shared/task';
import { TaskLink } from '../app/task-link';
import { StatusName } from '../board/marks';
import { remarkOf } from '../board/wording';
import { AgentName, Badge, Card, formatCount, formatPercent, formatSpent, Section, Table } from '../ui';

function Evidence({ outcome: { checks, reviews, commit, unchecked } }: { outcome: TaskOutcome }): ReactNode {
  const { t } = useTranslation();
  const marks = [
    ...checks.map(({ name, passed, coverage }) => ({
      passed,
      text: coverage === null ? name : `${name} ${formatPercent(coverage / 100)}`,
    })),
    ...reviews.slice(-1).map(({ reviewer, passed, score }) => ({ passed, text: `${reviewer} ${score}/10` })),
  ];
  return (
    <div className="flex flex-wrap items-center gap-1.5">
      {marks.map(({ passed, text }) => (
        <Badge key={text} tone={passed ? 'ok' : 'danger'}>
          {passed ? '✓' : '✗'} {text}
        </Badge>
      ))}
      {unchecked && <Badge tone="warn">{t('workflow.unchecked')}</Badge>}
      <span className="font-mono text-xs text-muted">{commit?.slice(0, 7)}</span>
    </div>
  );
}

/** The plan while it is carried out, and then the report. */
export function TaskTable({ feature: { tasks, report } }: { feature: FeatureView }): ReactNode {
  const { t } = useTranslation();
  const outcomeOf = ({ id }: Task): TaskOutcome | undefined => report?.tasks.find((outcome) => outcome.id === id);
  const done = tasks.filter(({ status }) => status === 'done').length;
  const cost = report && formatSpent(report.costUsd, report.unpricedTokens);
  const hint = [
    t('workflow.tasksDone', { done, all: tasks.length }),
    !!report?.tokens && t('workflow.spent', { cost, tokens: formatCount(report.tokens) }),
  ];
  const describe = (task: Task): ReactNode => (
    <div className="flex items-baseline gap-2">
      <span className="flex min-w-8 shrink-0">
        <TaskLink id={task.id} />
      </span>
      <div className="min-w-0">
        <p className="font-medium">{task.title}</p>
        <p className="mt-0.5 font-mono text-2xs text-muted">
          {(outcomeOf(task)?.commit ? task.outputs : task.files).join(', ')}
        </p>
        <p className={clsx('line-clamp-3 text-xs', task.status === 'failed' ? 'text-danger' : 'text-muted')}>
          {remarkOf(t, { ...task, waits: task.waits.filter(({ kind }) => kind !== 'dependencies') })}
        </p>
      </div>
    </div>
  );
  const proofOrOrder = (task: Task): ReactNode => {
    const outcome = outcomeOf(task);
    if (outcome && task.status !== 'todo') return <Evidence outcome={outcome} />;
    const ids = task.dependencies.join(', ');
    return ids && <span className="text-xs text-muted">{t('workflow.after', { ids })}</span>;
  };
  const title = t(report ? 'workflow.report' : 'workflow.tasks');
  return (
    <Section title={title} hint={hint.filter(Boolean).join(' · ')}>
      <Card className="overflow-hidden">
        <Table
          label={title}
          rows={tasks}
          rowKey={({ id }) => id}
          columns={[
            { header: t('workflow.task'), cell: describe, className: 'w-1/2 wrap-anywhere' },
            { header: t('workflow.owner'), cell: ({ owner }) => owner && <AgentName name={owner} /> },
            { header: t('workflow.standing'), cell: ({ status }) => <StatusName status={status} /> },
            { header: t(report ? 'workflow.evidence' : 'workflow.order'), cell: proofOrOrder },
          ]}
        />
      </Card>
    </Section>
  );
}
