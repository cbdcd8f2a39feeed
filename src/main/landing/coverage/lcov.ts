import { eachLine, Lines, malformed, sum, type Tally } from './tally';

interface Source {
  lines: Lines;
  /** From `LF` and `LH`, for a record with no `DA` lines. */
  summary: Tally;
}

/** Records of the same file, as in joined reports, count each of its lines once. */
export async function readLcov(text: string): Promise<Tally> {
  const sources = new Map<string, Source>();
  let open = undefined as Source | undefined;
  await eachLine(text, (line, number) => {
    const [, key, value = ''] = /^(SF|DA|LF|LH):\s*(.*)$/is.exec(line) ?? [];
    const tag = key?.toUpperCase();
    if (line.toLowerCase() === 'end_of_record') open = undefined;
    else if (tag === 'SF') {
      open = sources.get(value) ?? { lines: new Lines(), summary: { covered: 0, total: 0 } };
      sources.set(value, open);
    } else if (tag) {
      const [, first, hits] =
        (tag === 'DA' ? /^(\d+)\s*,\s*(-?[\d.]+(?:e\+?\d+)?)(?:,|$)/i : /^(\d+)$/).exec(value) ?? [];
      if (!open || first === undefined) throw malformed(`line ${number} is no valid ${tag} entry of a record`);
      if (tag === 'DA') open.lines.add(Number(first), Number(hits));
      else open.summary[tag === 'LF' ? 'total' : 'covered'] = Number(first);
    }
  });
  if (open) throw malformed('it is cut short: the last record has no end_of_record');
  return sum(
    [...sources.values()].map(({ lines, summary }) => {
      const { tally } = lines;
      return tally.total > 0 ? tally : summary;
    }),
  );
}
