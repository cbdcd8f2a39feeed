import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import { messageOf, Refusal } from '../../shared/refusal';
import { describeIssue, plainly } from '../core/plain-issues';

/** What a paste or an input method leaves in a file. YAML's own error would not name it. */
const LOOKALIKES: [RegExp, string][] = [
  [/^```/m, 'Remove the Markdown fence (```) around the settings'],
  [/^[ -]*\w[\w-]*：/m, 'This key ends in a full-width colon (：). Type a plain colon and a space'],
  [/^ *(?:[\w-]+:)?[\u00a0\u3000]/m, 'This line has a non-breaking or full-width space. Type a plain space'],
  [/\r(?!\n)/, 'The lines end in CR alone. Save the file with LF or CRLF line ends'],
];

/** The offset of a path's key, or of the nearest thing above it that exists. */
function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  for (let depth = path.length; depth > 0; depth--) {
    const parent = document.getIn(path.slice(0, depth - 1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === String(path[depth - 1]))?.key
      : document.getIn(path.slice(0, depth), true);
    if (isNode(node) && node.range) return node.range[0];
  }
  return 0;
}

/** Parses and checks YAML that a person wrote. A mistake is refused with its file and line. */
export function parseYaml<Schema extends z.ZodType>(
  file: string,
  text: string,
  schema: Schema,
  firstLine = 1,
): z.output<Schema> {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const refusal = (at: number, because: string, details: object = {}): Refusal => {
    const lookalike = LOOKALIKES.find(([pattern]) => pattern.test(text));
    const [offset, reason] = lookalike ? [text.search(lookalike[0]), lookalike[1]] : [at, because];
    const line = lineCounter.linePos(offset).line + firstLine - 1;
    return new Refusal('invalid', `${file} line ${line}: ${reason}`, { details: { file, line, ...details } });
  };
  const [error] = document.errors;
  if (error) throw refusal(error.pos[0], error.message);
  let value: unknown;
  try {
    value = document.toJS();
  } catch (cause) {
    throw refusal(0, messageOf(cause));
  }
  const result = schema.safeParse(value, { error: plainly });
  if (result.success) return result.data;
  // A misspelt key also makes the right one missing, and the misspelling is the better thing to point at.
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? (issues[0] as z.core.$ZodIssue);
  const path = issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  throw refusal(offsetOf(document, path), describeIssue(issue), {
    field: issue.path.join('.'),
    problem: issue.message,
  });
}
