import type { TFunction } from 'i18next';
import {
  Bell,
  Bot,
  Braces,
  Camera,
  Coins,
  FlaskConical,
  GitCommitHorizontal,
  ListChecks,
  Lock,
  type LucideIcon,
  Mail,
  MessagesSquare,
  Play,
  ScrollText,
  Settings2,
  ShieldAlert,
  SquareKanban,
  Workflow,
  Zap,
} from 'lucide-react';
import type { LoggedEvent } from '../../shared/api/hub';
import { HUMAN } from '../../shared/names';
import { oneLine } from '../../shared/text';
import { hubWords } from '../i18n/hub-words';

/** By the first word of an event's type. */
const ICONS: Record<string, LucideIcon> = {
  agent: Bot,
  attention: Bell,
  chat: MessagesSquare,
  check: FlaskConical,
  contract: ScrollText,
  landing: GitCommitHorizontal,
  lock: Lock,
  message: Mail,
  review: ListChecks,
  run: Play,
  shared: Braces,
  snapshot: Camera,
  status: Braces,
  task: SquareKanban,
  trigger: Zap,
  usage: Coins,
  violation: ShieldAlert,
  workflow: Workflow,
};

/** The first of these that an event has says the most about it. */
const GIST_FIELDS = 'why reason error detail title text patterns fields files paths proof how'.split(' ');

/** The field of an event that holds a term, and the strings that name such terms. */
const TERMS: Record<string, { field: string; among: string }> = {
  'task.moved': { field: 'to', among: 'board.status' },
  'task.flagged': { field: 'flag', among: 'board.flag' },
  'agent.state_changed': { field: 'state', among: 'agents.state' },
  'contract.state_changed': { field: 'state', among: 'status.state' },
  'landing.staged': { field: 'stage', among: 'proof.stage' },
  'run.ended': { field: 'state', among: 'runs.state' },
  'workflow.advanced': { field: 'step', among: 'workflow.step' },
};

const MAIL_TERM = { field: 'type', among: 'activity.mailType' };

/** Chinese sentences set a name off with spaces, which 你 does not take. */
const SPACE_AT_YOU = /(?<=\p{sc=Han}) (?=你)|(?<=你) (?=\p{sc=Han})/gu;

export function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(textOf).join(', ');
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '');
}

function colorOf({ type, data }: LoggedEvent): string | undefined {
  if (/^violation|failed$/.test(type) || data.passed === false || (data.to ?? data.state) === 'failed')
    return 'text-danger';
  if (/(refused|raised|intruded|stopped|paused|halted)$/.test(type) || data.conflict) return 'text-warn';
  if (
    /(attempted|requested|logged|updated|usage_reported|usage\.recorded|state_changed|files_changed|read|named)$/.test(
      type,
    )
  )
    return 'text-faint';
  return data.passed || data.to === 'done' || type === 'landing.committed' ? 'text-ok' : undefined;
}

/** Picks the variant of an event's sentence, such as `check.finished_failed`. */
function contextOf(data: LoggedEvent['data']): string | undefined {
  if (data.passed === false || data.conflict) return 'failed';
  return [data.why, data.reason, data.stage, data.step].includes(null) ? 'ended' : undefined;
}

/** The hub adds paragraphs for the agent to these kinds of mail, always in English. A line in a list does without them. */
export function gistOfMail(type: unknown, text: string): string {
  return type === 'chat' || type === 'assign' ? text.replace(/\n\n.*/s, '') : text;
}

function gistOf(t: TFunction, { type, data }: LoggedEvent): string {
  if (type === 'snapshot.taken') return t(`proof.snapshot.${data.reason}`, { worktree: data.agent });
  const field = GIST_FIELDS.find((name) => textOf(data[name])) ?? '';
  return field === 'text' && type !== 'task.logged'
    ? gistOfMail(data.type, textOf(data.text))
    : hubWords(textOf(data[field]));
}

interface Description {
  icon: LucideIcon;
  color?: string;
  label: string;
  gist: string;
}

export function describe(t: TFunction, event: LoggedEvent): Description {
  const { type, data } = event;
  const spoken = (value: unknown): string => {
    if (Array.isArray(value)) return value.map(spoken).join(', ');
    return value === HUMAN ? t('activity.you') : oneLine(textOf(value));
  };
  const term = type.startsWith('message.') ? MAIL_TERM : TERMS[type];
  const replace = {
    ...Object.fromEntries(Object.entries(data).map(([name, value]) => [name, spoken(value)])),
    ...(term && data[term.field] ? { [term.field]: t(`${term.among}.${data[term.field]}`) } : {}),
  };
  return {
    icon: ICONS[type.slice(0, type.indexOf('.'))] ?? Settings2,
    color: colorOf(event),
    label: t(`activity.event.${type}`, { replace, context: contextOf(data) }).replace(SPACE_AT_YOU, ''),
    gist: oneLine(gistOf(t, event), 200),
  };
}
