import type { AttentionItem } from '../../shared/api/attention';
import type { Question } from '../../shared/api/landing';
import { Refusal } from '../../shared/refusal';
import type { Case } from './cases';
import { takeComments } from './comments';
import { questionKey, settle } from './outcome';
import type { Parts } from './parts';
import { dropRequest } from './review';

const QUESTIONS: readonly Question[] = ['unproven', 'failing', 'review', 'own_changes', 'files', 'branch', 'stuck'];

const pathsOf = ({ data }: AttentionItem): string[] => data?.paths as string[];

/** What the person may say about a task in review, in Needs you or by command. */
export function takeDecisions(parts: Parts, resume: (task: string) => void): void {
  const { commands, store, attention, git, tasks, cases } = parts;

  const goOn = (task: string, changes: Partial<Case>): void => {
    const now = cases.update(task, changes);
    if (now.stage === 'asking' || now.stage === 'reviewing')
      settle(parts, now, { kind: 'wait', stage: 'queued', text: 'In line to be committed.' });
    resume(task);
  };
  const ownChanges = (choice: 'leave_out' | 'include', item: AttentionItem): Partial<Case> => ({
    ownChanges: { choice, paths: pathsOf(item) },
  });

  /** An approval never takes the person's own changes into the commit, and waives only a failure that they were shown. */
  const approve = (task: string, item: AttentionItem | undefined): void => {
    const now = cases.of(task);
    const apart = item?.actions.includes('leave_out');
    const isUnsettled =
      now.question === 'files' ||
      (now.question === 'own_changes' && !apart) ||
      (now.question === 'failing' && !item?.actions.includes('approve'));
    if (item && isUnsettled) {
      const answers = item.actions.join('|');
      throw new Refusal(
        'blocked',
        `${item.title} Approving does not settle that. Answer with: team resolve ${item.key} ${answers}`,
      );
    }
    dropRequest(parts, now, 'the person approved it');
    const waived = now.waived || now.question === 'failing';
    goOn(task, {
      approved: now.work?.content ?? 'next',
      waived,
      ...(item && apart ? ownChanges('leave_out', item) : {}),
    });
  };

  const questionOf = (task: string): AttentionItem | undefined =>
    attention.list().find(({ key }) => key === questionKey(tasks.get(task).id));

  const sendBack = (task: string, item: AttentionItem | undefined, text = ''): void => {
    const { id, status } = tasks.get(task);
    if (status !== 'review')
      throw new Refusal('conflict', `${id} is ${status}, and only a task in review can be sent back.`);
    // Where sending back is the usual answer, the question is about a failure that the owner has not seen yet.
    const failure = item?.actions[0] === 'send_back' ? `\n\n${item.title}\n\n${item.detail}` : '';
    const words = `${text}${takeComments(parts, id)}${failure}`.trim();
    if (!words) throw new Refusal('invalid', 'Say what to change, with --text or in a line comment.');
    cases.update(id, { failures: 0, failedReviews: 0 });
    tasks.sendBack(id, words);
  };

  const answer = (item: AttentionItem, action: string, text: string | undefined): void => {
    const { task = '' } = item;
    if (action === 'approve') {
      tasks.log(task, 'Approved');
      approve(task, item);
    } else if (action === 'send_back') sendBack(task, item, text);
    else if (action === 'fail') tasks.fail(task, item.title);
    else if (action === 'leave_out' || action === 'include') {
      const { question, excused = [] } = cases.of(task);
      goOn(task, question === 'files' ? { excused: [...excused, ...pathsOf(item)] } : ownChanges(action, item));
    } else {
      if (action === 'use_branch') git.branch.choose(String(item.data?.branch));
      const { question, attempt } = cases.of(task);
      goOn(task, { attempt: attempt + Number(question === 'failing') });
    }
  };

  for (const question of QUESTIONS) attention.onAnswer(`landing_${question}`, answer);
  store.within('task.approved', ({ data: { task } }) => {
    if (cases.of(task).stage) approve(task, questionOf(task));
  });
  commands.write('landing.send_back', ({ task, text }) => {
    sendBack(task, questionOf(task), text);
    return { task: tasks.get(task).id };
  });
}
