import { randomUUID } from 'node:crypto';
import type { ToolCall } from '../../../shared/tool-call';
import type { Core } from '../../core/core';
import { hideTokens } from '../../core/log';
import type { Below } from '../below';

type Answer = 'allow' | 'deny' | undefined;

/** Gives undefined once `signal` aborts. `onAsk` is called if the person has to be asked. */
export type AskPermission = (
  agent: string,
  call: ToolCall,
  signal?: AbortSignal,
  onAsk?: () => void,
) => Promise<Answer>;

const KIND = 'permission';
const [CHECKS, OWN_EDITS] = ['checks', 'own-edits'];

interface Request {
  agent: string;
  call: ToolCall;
  settle(answer: Answer): void;
}

/** Permission requests in Needs you, and the `allow` rules in team.yaml that spare the person from them. */
export function servePermissions({ store, config, attention, life }: Core, { locks }: Below): AskPermission {
  const requests = new Map<string, Request>();
  const subjectOf = ({ command, paths }: ToolCall): string =>
    command ?? paths.map((path) => locks.inProject(path) ?? path).join(', ');

  /** Dot files hold the settings of tools, the agent's own CLI among them, so a lock on one approves nothing. */
  const isOwn = (agent: string, file: string): boolean => {
    const path = locks.inProject(file);
    return path !== undefined && !/(^|\/)\./.test(path) && locks.holderOf(path)?.agent === agent;
  };
  /** The narrowest rule that is worth keeping for this call. */
  const ruleFor = (agent: string, call: ToolCall): string => {
    if (call.kind === 'edit' && call.paths.length > 0 && call.paths.every((path) => isOwn(agent, path)))
      return OWN_EDITS;
    return call.kind === 'other' || !subjectOf(call) ? `tool:${call.tool}` : `${call.kind}:${subjectOf(call)}`;
  };
  const isCheck = ({ kind, command }: ToolCall): boolean =>
    kind === 'shell' && Object.values(config.current.checks).some(({ run }) => run === command?.trim());
  const isAllowed = (agent: string, call: ToolCall): boolean => {
    const { allow } = config.current;
    return (
      config.untrusted.length === 0 &&
      (allow.includes(ruleFor(agent, call)) || (isCheck(call) && allow.includes(CHECKS)))
    );
  };

  attention.onAnswer(KIND, ({ key }, action) => {
    const request = requests.get(key);
    if (!request) return;
    const rules = { always: [ruleFor(request.agent, request.call)], preapprove: [CHECKS, OWN_EDITS] }[action];
    if (rules) config.edit([{ path: ['allow'], value: [...new Set([...config.current.allow, ...rules])] }]);
    store.afterCommit(() => request.settle(action === 'deny' ? 'deny' : 'allow'));
  });
  store.after('config.changed', () => {
    for (const { agent, call, settle } of requests.values()) if (isAllowed(agent, call)) settle('allow');
  });
  // What the processes of an earlier start were waiting for went with them.
  store.atOpening(() => {
    for (const kind of [KIND, 'dialog']) for (const { key } of attention.list(kind)) attention.clear(key);
  });

  return async (agent, call, signal, onAsk) => {
    if (isAllowed(agent, call)) return 'allow';
    const over = AbortSignal.any([life.stopping, ...(signal ? [signal] : [])]);
    if (over.aborted) return undefined;
    const key = `${KIND}:${agent}:${randomUUID().slice(0, 8)}`;
    const answer = new Promise<Answer>((settle) => requests.set(key, { agent, call, settle }));
    const giveUp = (): void => requests.get(key)?.settle(undefined);
    over.addEventListener('abort', giveUp);
    const detail = hideTokens(subjectOf(call));
    const routine = ruleFor(agent, call) === OWN_EDITS || isCheck(call);
    const actions = [
      'allow',
      'deny',
      ...(detail === subjectOf(call) ? ['always'] : []),
      ...(routine ? ['preapprove'] : []),
    ];
    onAsk?.();
    try {
      await store.write(() =>
        attention.raise({ key, kind: KIND, title: `${agent} asks to use ${call.tool}`, detail, agent, actions }),
      );
      return await answer;
    } finally {
      over.removeEventListener('abort', giveUp);
      requests.delete(key);
      store.record('closing a permission request', () => attention.clear(key));
    }
  };
}
