import { randomUUID } from 'node:crypto';
import { type Action, type Exchange, type Item, type Reply, SERVER, textOf, USAGE } from './protocol';

const marked = (mark: string, text: string) => text.replace(/\n$/, '').replace(/^/gm, mark);
const patch = (...lines: string[]) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');

function callOf(action: Action): [tool: string, input: unknown] {
  switch (action.kind) {
    case 'team':
      return [`mcp__${SERVER}__${action.tool}`, action.input];
    case 'read':
      return ['exec_command', { cmd: `cat '${action.path}'` }];
    case 'write':
      return ['apply_patch', patch(`*** Add File: ${action.path}`, marked('+', action.content))];
    case 'edit':
      return [
        'apply_patch',
        patch(`*** Update File: ${action.path}`, '@@', marked('-', action.from), marked('+', action.to)),
      ];
    case 'shell': {
      const leave = action.escalate && { sandbox_permissions: 'require_escalated', justification: 'Scripted' };
      return ['exec_command', { cmd: action.command, ...leave }];
    }
  }
}

function itemsOf(item: any): Item[] {
  if (item.type?.endsWith('_output')) return [{ from: 'tool', id: item.call_id, text: textOf(item.output) }];
  if (item.role === 'assistant' || item.type?.endsWith('_call')) return [{ from: 'model' }];
  return item.role === 'user' ? [{ from: 'user', text: textOf(item.content) }] : [];
}

function encode(reply: Reply): object[] {
  const id = `resp_${randomUUID()}`;
  const item =
    'text' in reply
      ? { type: 'message', role: 'assistant', id: `msg_${id}`, content: [{ type: 'output_text', text: reply.text }] }
      : { type: 'custom_tool_call', call_id: reply.id, ...reply.tool };
  const usage = {
    input_tokens: USAGE.input + USAGE.cached,
    input_tokens_details: { cached_tokens: USAGE.cached },
    output_tokens: USAGE.output,
    total_tokens: USAGE.input + USAGE.cached + USAGE.output,
  };
  return [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id, usage } },
  ];
}

/** The Responses API, as Codex speaks it. Its default model reaches every tool through JavaScript. */
export function responses(body: any): Exchange {
  const instructions = body.input.filter((item: any) => item.role === 'developer');
  return {
    model: body.model,
    system: [body.instructions, ...instructions.map((item: any) => textOf(item.content))].join('\n'),
    items: body.input.flatMap(itemsOf),
    aside: body.text?.format && '{"title":"Scripted"}',
    toolsFor(action) {
      const [tool, input] = callOf(action);
      const code = `const r = await tools.${tool}(${JSON.stringify(input)}); text(r?.content?.[0]?.text ?? r?.output ?? r);`;
      return [{ name: 'exec', input: code }];
    },
    encode,
  };
}
