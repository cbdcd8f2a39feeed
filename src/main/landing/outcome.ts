import type { Question } from '../../shared/api/landing';
import { isShell } from '../../shared/task';
import type { Case } from './cases';
import { takeComments } from './comments';
import type { Parts } from './parts';

export interface Ask {
  kind: 'ask';
  question: Question;
  title: string;
  detail: string;
  actions: string[];
  data?: Record<string, unknown>;
}

/** How one look at a reported task ends. */
export type Outcome =
  | Ask
  | { kind: 'wait'; stage: 'queued' | 'checking' | 'reviewing' | 'held' | 'committing'; text: string }
  /** The owner must mend something. It counts towards the failures after which the person decides. */
  | { kind: 'failure'; title: string; text: string; waivable?: boolean }
  | { kind: 'revise'; text: string; model?: string }
  | { kind: 'done'; reason: string };

const MAX_FAILURES = 3;

export const questionKey = (task: string): string => `landing:${task}`;

function ask({ attention, tasks, cases }: Parts, id: string, { question, title, detail, actions, data }: Ask): void {
  cases.update(id, { stage: 'asking', question });
  tasks.setWaiting(id, `Waits for you: ${title}`);
  attention.raise({
    key: questionKey(id),
    kind: `landing_${question}`,
    title: `${id}: ${title}`,
    detail,
    task: id,
    agent: tasks.get(id).owner ?? undefined,
    actions,
    asks: { send_back: 'text' },
    data,
  });
}

/** A write: acts on an outcome. */
export function settle(parts: Parts, { task: id, failures, question, waived }: Case, outcome: Outcome): void {
  const { tasks, cases, attention } = parts;
  switch (outcome.kind) {
    case 'ask':
      ask(parts, id, outcome);
      break;
    case 'wait':
      attention.clear(questionKey(id));
      cases.update(id, { stage: outcome.stage, question: null });
      tasks.setWaiting(id, outcome.text);
      break;
    case 'failure': {
      const { owner, runtime } = tasks.get(id);
      const count = question === 'failing' ? failures : failures + 1;
      cases.update(id, { failures: count });
      // A shell line would only give the same result again.
      const canMend = owner !== null && !isShell(runtime);
      if (canMend && count < MAX_FAILURES)
        tasks.sendBack(id, `${outcome.title}\n\n${outcome.text}${takeComments(parts, id)}`);
      else {
        const title = canMend ? `${outcome.title} That makes ${count} failures.` : outcome.title;
        const actions = ['send_back', 'retry', ...(outcome.waivable ? ['approve'] : []), 'fail'];
        ask(parts, id, { kind: 'ask', question: 'failing', title, detail: outcome.text, actions });
      }
      break;
    }
    case 'revise':
      tasks.sendBack(id, `${outcome.text}${takeComments(parts, id)}`, { model: outcome.model });
      break;
    case 'done':
      tasks.move(id, 'done', { reason: outcome.reason, unchecked: waived });
  }
}
