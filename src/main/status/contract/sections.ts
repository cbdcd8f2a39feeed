import { Refusal } from '../../../shared/refusal';

export const CONTRACT_FILE = 'contract.md';

/** A fenced YAML block, with the prose of the section that it stands in. */
export interface Section {
  yaml: string;
  /** The line of the block's first line of YAML. */
  line: number;
  prose: string;
}

export function refusalAt(line: number, reason: string): Refusal {
  return new Refusal('invalid', `${CONTRACT_FILE} line ${line}: ${reason}`, { details: { file: CONTRACT_FILE, line } });
}

interface Chapter {
  level: number;
  prose: string[];
  blocks: Omit<Section, 'prose'>[];
}

/** Cuts Markdown at its headings, and takes the YAML blocks out of the prose. */
function chaptersOf(text: string): Chapter[] {
  let chapter: Chapter = { level: 0, prose: [], blocks: [] };
  const chapters = [chapter];
  let fence: { mark: string; info: string; line: number; yaml?: string[] } | undefined;
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const [, mark, info = ''] = /^(`{3,}|~{3,})(.*)$/s.exec(line.trim()) ?? [];
    if (fence) {
      const closes = mark?.startsWith(fence.mark) && info === '';
      if (!fence.yaml) chapter.prose.push(line);
      else if (closes) chapter.blocks.push({ yaml: fence.yaml.join('\n'), line: fence.line + 1 });
      else fence.yaml.push(line.trimEnd());
      if (closes) fence = undefined;
    } else if (mark && !info.includes('`')) {
      fence = { mark, info, line: index + 1, yaml: /^\s*ya?ml\b/i.test(info) ? [] : undefined };
      if (!fence.yaml) chapter.prose.push(line);
    } else {
      const level = /^ {0,3}(#{1,6})\s/.exec(line)?.[1]?.length;
      if (level) {
        chapter = { level, prose: [], blocks: [] };
        chapters.push(chapter);
      }
      chapter.prose.push(line);
    }
    // Rules that were passed over as prose would leave a role unbound with nobody told.
    if (!fence?.yaml && fence?.info.trim() !== 'text' && /^role:\s*\S+$/.test(line.trim())) {
      throw refusalAt(index + 1, 'rules count only inside a ```yaml block. Mark an example as ```text.');
    }
  }
  if (fence) throw refusalAt(fence.line, `this block is never closed with ${fence.mark}`);
  return chapters;
}

/** A section runs from a heading with a block under it through the subheadings that have none. */
export function sectionsOf(text: string): Section[] {
  const owners: Chapter[] = [];
  let owner: Chapter | undefined;
  for (const chapter of chaptersOf(text)) {
    if (chapter.blocks.length > 0) {
      owner = chapter;
      owners.push(chapter);
    } else if (owner && chapter.level > owner.level) owner.prose.push(chapter.prose.join('\n'));
    else owner = undefined;
  }
  return owners.flatMap(({ blocks, prose }) => {
    const joined = prose
      .join('\n')
      .split('\n')
      .map((line) => line.trimEnd())
      .join('\n')
      .replace(/\n{3,}/g, '\n\n')
      .trim();
    return blocks.map((block) => ({ ...block, prose: joined }));
  });
}
