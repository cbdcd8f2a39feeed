import { execa } from 'execa';
import { expect, test } from './support/app';
import { DIAGRAM, initFullstack, SPEC } from './support/fullstack';

const ROLES = ['frontend', 'backend', 'test', 'architect'];

/** Makes 50 writes at once, all with the etag from before any of them, and prints each HTTP status. */
const WRITER = `
const { URL, TOKEN, ROLE, ETAG } = process.env;
const write = async (n) => (await fetch(URL + '/api/state.set', {
  method: 'POST',
  headers: { authorization: 'Bearer ' + TOKEN },
  body: JSON.stringify({ path: ROLE + '.n' + n, value: 'x'.repeat(n * 20), ifMatch: ETAG }),
})).status;
console.log((await Promise.all(Array.from({ length: 50 }, (_, n) => write(n)))).join());`;

/** Parses the file as fast as it can until its input ends, and so throws on half a file. */
const READER = `
const seen = new Set();
const look = () => {
  seen.add(JSON.parse(require('fs').readFileSync('.team/shared/status.json', 'utf8')).revision);
  setImmediate(look);
};
look();
console.log('reading');
process.stdin.resume().on('end', () => { console.log(String(seen.size)); process.exit(); });`;

test('200 writes from 4 processes all stand, and a reader never sees half a file', async ({ launch }) => {
  const { team, repo } = await launch({
    team: null,
    page: false,
    prepare: (repo) => initFullstack(repo, ['--engine', 'manual']),
  });
  const reader = execa(process.execPath, ['-e', READER], { cwd: repo.root });
  await new Promise((resolve) => reader.stdout.once('data', resolve));
  const { etag } = await team.json('state', 'get');
  const answers = await Promise.all(
    ROLES.map(async (ROLE) => {
      const TOKEN = (await team.run(['token', ROLE])).stdout.trim();
      const env = { URL: team.address()!.url, TOKEN, ROLE, ETAG: etag };
      return (await execa(process.execPath, ['--input-type=module', '-e', WRITER], { env, extendEnv: false })).stdout;
    }),
  );
  reader.stdin.end();
  expect(answers.join().split(',')).toEqual(Array(200).fill('200'));
  expect(Number((await reader).stdout.split('\n')[1])).toBeGreaterThan(1);
  const file = JSON.parse(repo.read('.team/shared/status.json'));
  for (const role of ROLES) for (let n = 0; n < 50; n++) expect(file[role][`n${n}`]).toHaveLength(n * 20);

  await test.step('team state edit merges the copy, and keeps one that is refused', async () => {
    const edit = (from: string, to: string) =>
      team.run(['state', 'edit'], { env: { EDITOR: `perl -pi -e 's/${from}/${to}/'` } });
    expect((await edit('"plain"', '"tailwind"')).stdout).toContain('Changed css_framework');
    const refused = await edit('"draft"', '"done"');
    expect(refused).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/one of draft.*kept in /) });
  });
});

test('the Status view shows fields, the contract, violations and the diagram, live', async ({ launch }) => {
  const { team, repo, page, download } = await launch({
    team: null,
    prepare: (repo) =>
      initFullstack(repo, ['--engine', 'manual'], (yaml) =>
        yaml.replace('backend, engine: manual', 'backend, engine: codex'),
      ),
  });
  const tab = (name: string) => page.getByRole('tab', { name }).click();
  const alert = page.getByRole('alert').filter({ hasText: /./ });
  await page.getByRole('navigation').getByRole('button', { name: 'Status' }).click();
  const row = page.getByRole('row').filter({ has: page.getByRole('button', { name: 'backend.api_status' }) });
  await expect(row).toContainText('"draft"');
  await team.json('state', 'set', 'backend.api_status', 'ready', '--from', 'backend');
  await expect(row.getByRole('cell')).toContainText(['api_status', '"ready"', 'backend', 'backend']);

  await row.getByRole('button').click();
  await page.getByRole('dialog').getByRole('button', { name: 'deprecated' }).click();
  await expect(page.getByRole('table', { name: 'History' })).toContainText('You"ready" → "deprecated"');
  await page.keyboard.press('Escape');

  await team.run(['state', 'set', 'backend.api_status', 'draft', '--from', 'frontend']);
  await tab('Violations');
  await expect(page.getByRole('table', { name: 'Violations' })).toContainText(
    'may not write backend.api_status.It may write frontend.*.',
  );

  await tab('Contract');
  const backend = page.getByRole('group', { name: 'backend' });
  for (const text of ['Shell: enforced', 'Read: prompt only']) await expect(backend).toContainText(text);
  const contract = repo.read('.team/contract.md');
  repo.write('.team/contract.md', contract.replace('shell: false', 'shel: false'));
  await page.getByRole('button', { name: 'Reload contract' }).click();
  await expect(alert).toContainText(/contract.md line \d+: .*shel/);
  repo.write('.team/contract.md', contract.replace('never_run: [', 'never_run: [dropdb, '));
  await page.getByRole('button', { name: 'Reload contract' }).click();
  await expect(backend).toContainText('dropdb');

  await tab('Diagram');
  repo.write('.team/shared/system_diagram.mermaid', 'flowchart LR\n  a -->');
  await expect(alert).toContainText('cannot be drawn');
  repo.write('.team/shared/system_diagram.mermaid', DIAGRAM);
  const image = page.getByRole('img', { name: 'Diagram' });
  await expect.poll(() => image.evaluate((element: any) => element.naturalWidth)).toBeGreaterThan(200);
  const { name, text } = await download(() => page.getByRole('button', { name: 'Export SVG' }).click());
  // Where a label wraps depends on the fonts that the machine has.
  expect([name, text]).toEqual(['system_diagram.svg', expect.stringMatching(/^<svg.*组(<[^>]*>)*件/s)]);

  await tab('Published files');
  const seeded = repo.read('.team/shared/api_specs.json');
  await team.json('shared', 'put', 'api_specs.json', '--text', SPEC);
  const versions = page.getByRole('table', { name: 'api_specs.json' }).getByRole('button', { name: 'Show' });
  await versions.nth(1).click();
  await page.getByRole('button', { name: 'Restore this version' }).click();
  await expect.poll(() => repo.read('.team/shared/api_specs.json')).toBe(seeded);
});
