import type { ToolCall } from '../../../../shared/tool-call';
import type { Host } from '../engine';
import type { AppServer } from './app-server';

const APPROVAL = /^item\/(commandExecution|fileChange)\/requestApproval$/;

/** Offers Codex's approval dialogs in Needs you too. Whichever is answered first closes the other. */
export function relayApprovals(server: AppServer, host: Host, calls: ReadonlyMap<string, ToolCall>): void {
  const open = new Map<unknown, AbortController>();
  server.onMessage(async ({ id, method, params }) => {
    if (method === 'serverRequest/resolved') open.get(params.requestId)?.abort();
    if (id === undefined || !APPROVAL.test(method)) return;
    const call = calls.get(params.itemId ?? '') ?? {
      kind: params.command ? 'shell' : 'other',
      tool: params.command ? 'Bash' : 'apply_patch',
      paths: [],
      command: params.command,
    };
    const settled = new AbortController();
    open.set(id, settled);
    const answer = await host.askPermission(call, settled.signal);
    open.delete(id);
    if (answer) server.answer(id, { decision: answer === 'allow' ? 'accept' : 'decline' });
  });
}
