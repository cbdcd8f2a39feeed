import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { countTokens } from 'gpt-tokenizer';
import { expect, test } from 'vitest';
import { testHub } from '../../../test/hub';
import { appRoot } from '../../../test/repo';
import { listTools } from '../server/mcp/tools';
import { promptOf } from './prompt';

const TEMPLATES = join(appRoot, 'resources', 'templates');
const folders = readdirSync(TEMPLATES).flatMap((name) => ['en', 'zh'].map((language) => `${name}/${language}`));

test.each(folders)('in %s, the prompt and the tools of each agent come to under 1,500 tokens', async (folder) => {
  const paths = readdirSync(join(TEMPLATES, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const files = paths.map((path) => [
    join('.team', relative(join(TEMPLATES, folder), path)),
    readFileSync(path, 'utf8').replace(/\{\{.*?\}\}/g, 'src'),
  ]);
  const { hub } = await testHub({ files: Object.fromEntries(files), trust: false });
  for (const agent of hub.config.agents) {
    const tokens = countTokens(promptOf(hub, hub, agent) + JSON.stringify(listTools()));
    expect(tokens, agent.name).toBeLessThan(1500);
  }
});
