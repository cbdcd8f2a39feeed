import type { Readable } from 'node:stream';

/** Gives each line of a program's output. Node's readline would also break at U+2028, which JSON may hold. */
export function eachLine(output: Readable, onLine: (line: string) => void): void {
  let rest = '';
  output.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    for (const line of lines) onLine(line);
  });
  output.on('end', () => rest && onLine(rest));
}
