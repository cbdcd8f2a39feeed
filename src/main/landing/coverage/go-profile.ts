import { eachLine, malformed, sum, type Tally } from './tally';

/** Go counts statements, as `go tool cover` does. A block that several packages' tests list counts once. */
export async function readGoProfile(text: string): Promise<Tally> {
  const blocks = new Map<string, Tally>();
  await eachLine(text, (line, number) => {
    if (/^mode:/i.test(line)) return;
    const [, block, statements, hits] = /^(.+:\d+\.\d+,\d+\.\d+)\s+(\d+)\s+(\d+)$/.exec(line) ?? [];
    if (!block) throw malformed(`line ${number} is no block of a Go profile`);
    const total = Number(statements);
    blocks.set(block, { total, covered: Number(hits) > 0 ? total : (blocks.get(block)?.covered ?? 0) });
  });
  return sum(blocks.values());
}
