import { type FeatureReport, type FeatureView, STEPS, stateOfStep, type TaskOutcome } from '../feature';
import { statusInWords } from '../task';
import { table } from '../text';
import { amountOf } from './usage';

const mark = (passed: boolean): string => (passed ? 'passed' : 'FAILED');

function printOutcome(task: TaskOutcome): string {
  const { id, title, owner, status, unchecked, commit, files, checks, reviews, conclusion } = task;
  const state = status === 'todo' ? 'not started' : `${status}${unchecked ? ', unchecked' : ''}`;
  return [
    `${id} ${title} (${owner ?? 'nobody'}): ${state}${commit ? `, commit ${commit.slice(0, 7)}` : ''}`,
    conclusion,
    files.length > 0 && `Changed: ${files.join(', ')}`,
    ...checks.map(
      ({ name, passed, coverage }) =>
        `Check ${name}: ${mark(passed)}${coverage === null ? '' : `, coverage ${coverage}%`}`,
    ),
    ...reviews.map(({ reviewer, passed, score }) => `Review by ${reviewer}: ${mark(passed)}, ${score}/10`),
  ]
    .filter(Boolean)
    .join('\n  ');
}

export function printReport({ tasks, tokens, costUsd, unpricedTokens }: FeatureReport): string {
  const done = tasks.filter(({ status }) => status === 'done').length;
  const cost = costUsd === null ? 'unknown' : `${unpricedTokens > 0 ? 'at least ' : ''}${amountOf('usd', costUsd)}`;
  const head = `${done} of ${tasks.length} tasks done. Cost: ${cost}, ${amountOf('tokens', tokens)}.`;
  return [head, ...tasks.map(printOutcome)].join('\n');
}

export function printFeature(feature: FeatureView): string {
  const { id, title, status, waiting, facts, analysis, design, reviews, tasks, report } = feature;
  const steps = STEPS.flatMap((step) => {
    const shown = { passed: `${step} ✓`, current: `[${step}]`, stopped: `${step} ✗`, ahead: step, unasked: [] };
    return shown[stateOfStep(feature, step)];
  });
  const rows = tasks.map((one) => [one.id, one.status, one.owner, one.dependencies.join(','), one.title]);
  const parts = {
    Facts: design === null && tasks.length === 0 && facts,
    Impact: analysis,
    Design: design,
    Reviews: reviews.map((one) => `Round ${one.round}, ${one.agent}: ${one.text || one.verdict}`).join('\n'),
    Tasks: !report && rows.length > 0 && table([['ID', 'STATUS', 'OWNER', 'AFTER', 'TITLE'], ...rows]),
    Report: report && printReport(report),
  };
  return [
    `${id} ${title}\n${steps.join(' → ')}\nIt is ${statusInWords(status)}${waiting ? `: ${waiting}` : '.'}`,
    ...Object.entries(parts).flatMap(([name, text]) => (text ? `== ${name}\n${text.trim()}` : [])),
  ].join('\n\n');
}
