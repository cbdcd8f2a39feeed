import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { type Action, type Exchange, type Item, type Reply, SERVER, type ToolUse, textOf, USAGE } from './protocol';

function claudeTools(action: Action, cwd: string): ToolUse[] {
  if (action.kind === 'team') return [{ name: `mcp__${SERVER}__${action.tool}`, input: action.input }];
  if (action.kind === 'shell') return [{ name: 'Bash', input: { command: action.command } }];
  // A turn that mail begins may not name the folder. Claude Code then resolves the path itself.
  const file_path = cwd ? resolve(cwd, action.path) : action.path;
  // Claude Code refuses to change a file that it has not read.
  const read = { name: 'Read', input: { file_path } };
  if (action.kind === 'read') return [read];
  if (action.kind === 'write') return [read, { name: 'Write', input: { file_path, content: action.content } }];
  return [read, { name: 'Edit', input: { file_path, old_string: action.from, new_string: action.to } }];
}

function opencodeTools(action: Action): ToolUse[] {
  if (action.kind === 'team') return [{ name: `${SERVER}_${action.tool}`, input: action.input }];
  if (action.kind === 'shell') return [{ name: 'bash', input: { command: action.command, description: 'Run' } }];
  const filePath = action.path;
  if (action.kind === 'read') return [{ name: 'read', input: { filePath } }];
  if (action.kind === 'write') return [{ name: 'write', input: { filePath, content: action.content } }];
  return [{ name: 'edit', input: { filePath, oldString: action.from, newString: action.to } }];
}

function itemsOf({ role, content }: any): Item[] {
  if (role === 'assistant') return [{ from: 'model' }];
  const blocks = Array.isArray(content) ? content : [{ text: content }];
  return blocks.map((block) =>
    block.type === 'tool_result'
      ? { from: 'tool', id: block.tool_use_id, text: textOf(block.content) }
      : { from: 'user', text: block.text ?? '' },
  );
}

function encode(reply: Reply, { model, stream }: any): object[] | object {
  const usage = { input_tokens: USAGE.input, cache_read_input_tokens: USAGE.cached, output_tokens: USAGE.output };
  const message = { id: `msg_${randomUUID()}`, type: 'message', role: 'assistant', model, content: [], usage };
  const [block, delta, stop_reason] =
    'text' in reply
      ? [{ type: 'text', text: '' }, { type: 'text_delta', text: reply.text }, 'end_turn']
      : [
          { type: 'tool_use', id: reply.id, name: reply.tool.name, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(reply.tool.input) },
          'tool_use',
        ];
  if (!stream) {
    const whole = 'text' in reply ? { ...block, ...reply } : { ...block, input: reply.tool.input };
    return { ...message, content: [whole], stop_reason };
  }
  return [
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason }, usage },
    { type: 'message_stop' },
  ];
}

/** The Messages API, as Claude Code and OpenCode speak it. */
export function anthropic(body: any): Exchange {
  const system = textOf(body.system);
  const items: Item[] = body.messages.flatMap(itemsOf);
  const isOpencode = body.tools?.some((tool: any) => /^(bash|read|glob)$/.test(tool.name));
  const told = [system, ...items.map((item) => (item.from === 'user' ? item.text : ''))].join('\n');
  const cwd = /working directory: (.+)/i.exec(told)?.[1] ?? '';
  return {
    model: body.model,
    system,
    items,
    aside: body.tools?.length ? undefined : 'Scripted',
    toolsFor: (action) => (isOpencode ? opencodeTools(action) : claudeTools(action, cwd)),
    encode: (reply) => encode(reply, body),
  };
}
