import { join } from 'node:path';
import { z } from 'zod';
import type { ProposedCheck } from '../../shared/api/lobby';
import { MAX_SETTINGS_BYTES } from '../../shared/limits';
import { readText } from '../core/read-text';

const LCOV = 'coverage/lcov.info';

interface Repository {
  has(file: string): boolean;
  /** Empty where the file is missing or cannot be read. */
  text(file: string): string;
  files: readonly string[];
}

const names = z.record(z.string(), z.string()).catch({});
const manifestSchema = z.object({ scripts: names, dependencies: names, devDependencies: names });

function readManifest(repository: Repository): z.output<typeof manifestSchema> | undefined {
  try {
    return manifestSchema.parse(JSON.parse(repository.text('package.json')));
  } catch {
    // A package.json that is missing or broken has no test command to propose.
    return undefined;
  }
}

const MANAGERS = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' };

function forNode(repository: Repository): ProposedCheck | undefined {
  const manifest = readManifest(repository);
  const test = manifest?.scripts.test;
  if (!manifest || !test || test.includes('no test specified')) return undefined;
  const manager = Object.entries(MANAGERS).find(([lockfile]) => repository.has(lockfile))?.[1] ?? 'npm';
  const reportOf = (script: string): string => /[\w./-]*(lcov\.info|\.lcov)\b/.exec(script)?.[0] ?? LCOV;
  // `bun test` is Bun's own runner, and not the script.
  const run = manager === 'bun' ? 'bun run test' : `${manager} test`;
  if (/lcov/.test(test)) return { run, coverage: reportOf(test) };

  const withFlags = (flags: string): ProposedCheck => ({
    run: `${run}${manager === 'npm' ? ' --' : ''} ${flags}`,
    coverage: LCOV,
  });
  const installed = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });
  // Flags reach only the last command of a script.
  const last = test.split(/&&|;/).at(-1) ?? test;
  if (/\bvitest\b/.test(last) && installed.some((name) => name.startsWith('@vitest/coverage-'))) {
    return withFlags(`${last.includes('--coverage') ? '' : '--coverage '}--coverage.reporter=lcov`);
  }
  if (/\bjest\b/.test(last) && !last.includes('--coverage')) return withFlags('--coverage');
  const wrapper = ['c8', 'nyc'].find((name) => installed.includes(name));
  // Asked directly they write lcov, which a script that uses them need not.
  if (wrapper && !/\b(c8|nyc)\b/.test(test))
    return { run: `npx --no-install ${wrapper} --reporter=lcov ${run}`, coverage: LCOV };
  const script = ['test:coverage', 'test:cover', 'test:cov'].find((name) => manifest.scripts[name]);
  if (script) return { run: `${manager} run ${script}`, coverage: reportOf(manifest.scripts[script] ?? '') };
  return { run, coverage: LCOV };
}

function forPython(repository: Repository): ProposedCheck | undefined {
  if (!repository.files.some((file) => /(^|\/)(test_[^/]*|[^/]*_test)\.py$/.test(file))) return undefined;
  const declared = ['pyproject.toml', 'setup.cfg', 'requirements.txt', 'requirements-dev.txt', 'tox.ini']
    .map(repository.text)
    .join('\n');
  const pytest = repository.has('uv.lock')
    ? 'uv run pytest'
    : repository.has('poetry.lock')
      ? 'poetry run pytest'
      : 'pytest';
  if (!declared.includes('pytest-cov')) return { run: pytest };
  return { run: `${pytest} --cov --cov-report=xml`, coverage: 'coverage.xml' };
}

function forOthers(repository: Repository): ProposedCheck | undefined {
  if (repository.has('go.mod')) return { run: 'go test -coverprofile=coverage.out ./...', coverage: 'coverage.out' };
  if (repository.has('Cargo.toml')) return { run: 'cargo test' };
  if (repository.has('gradlew')) return { run: './gradlew test' };
  if (repository.has('pom.xml')) return { run: `${repository.has('mvnw') ? './mvnw' : 'mvn'} -B test` };
  if (/^test\s*:/m.test(repository.text('Makefile'))) return { run: 'make test' };
  return undefined;
}

/** The repository's own way to run its tests, with coverage where its tools can give it. */
export function findTestCommand(root: string, files: readonly string[]): ProposedCheck | null {
  const all = new Set(files);
  const text = (file: string): string => {
    try {
      return readText(join(root, file), MAX_SETTINGS_BYTES) ?? '';
    } catch {
      // A guess must not stop the set-up.
      return '';
    }
  };
  const repository: Repository = { files, has: (file) => all.has(file), text };
  return forNode(repository) ?? forPython(repository) ?? forOthers(repository) ?? null;
}
