import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandReference, settingReference, toolReference } from '../../test/reference';
import { appRoot } from '../../test/repo';

const PARTS: Record<string, () => string> = {
  commands: commandReference,
  tools: toolReference,
  keys: settingReference,
};

test.each(['reference.md', 'team-yaml.md'])(
  'docs/%s is current; `npx vitest run reference -u` rewrites it',
  async (page) => {
    const path = join(appRoot, 'docs', page);
    const current = readFileSync(path, 'utf8').replace(
      /<!-- generated: (\w+) -->.*?<!-- end -->/gs,
      (_, part) => `<!-- generated: ${part} -->\n\n${PARTS[part]!()}\n\n<!-- end -->`,
    );
    await expect(current).toMatchFileSnapshot(path);
  },
);
