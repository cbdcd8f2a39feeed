import { type Action, type Exchange, type Item, SERVER, type ToolUse, textOf, USAGE } from './protocol';

function toolOf(action: Action): ToolUse {
  switch (action.kind) {
    case 'team':
      return { name: `mcp_${SERVER}_${action.tool}`, input: action.input };
    case 'read':
      return { name: 'read_file', input: { file_path: action.path } };
    case 'write':
      return { name: 'write_file', input: { file_path: action.path, content: action.content } };
    case 'edit':
      return {
        name: 'replace',
        input: { file_path: action.path, old_string: action.from, new_string: action.to, instruction: 'Scripted' },
      };
    case 'shell':
      return { name: 'run_shell_command', input: { command: action.command } };
  }
}

function itemsOf({ role, parts }: any): Item[] {
  if (role === 'model') return [{ from: 'model' }];
  return parts.map(({ text, functionResponse: result }: any) =>
    result
      ? // The CLI may put the tool's name before the id that it was given.
        { from: 'tool', id: /call_\w+$/.exec(result.id)?.[0], text: result.response.output ?? result.response.error }
      : { from: 'user', text: text ?? '' },
  );
}

/** The Gemini API. */
export function gemini(body: any, path: string): Exchange {
  const wantsJson = body.generationConfig?.responseMimeType === 'application/json';
  const aside = wantsJson
    ? '{"reasoning":"","next_speaker":"user","complexity_reasoning":"","complexity_score":1}'
    : 'Scripted';
  return {
    model: /models\/([^:]+)/.exec(path)?.[1] ?? '',
    system: textOf(body.systemInstruction?.parts),
    items: body.contents.flatMap(itemsOf),
    aside: body.tools?.[0]?.functionDeclarations?.length ? undefined : aside,
    toolsFor: (action) => [toolOf(action)],
    encode(reply) {
      const part =
        'text' in reply ? reply : { functionCall: { id: reply.id, name: reply.tool.name, args: reply.tool.input } };
      const answer = {
        candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
        usageMetadata: {
          promptTokenCount: USAGE.input + USAGE.cached,
          cachedContentTokenCount: USAGE.cached,
          candidatesTokenCount: USAGE.output,
          totalTokenCount: USAGE.input + USAGE.cached + USAGE.output,
        },
      };
      return path.includes(':stream') ? [answer] : answer;
    },
  };
}
