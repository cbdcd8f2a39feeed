import { basename } from 'node:path';

const JS_VERBS = /^(install|i|add|uninstall|un|remove|rm|update|up|upgrade)$/;
const VERBS = /^(add|remove)$/;

/** Each package manager's verbs that change what a project depends on, with its manifest and lockfile. */
const MANAGERS = new Map<string, [verbs: RegExp, ...files: string[]]>([
  ['npm', [JS_VERBS, 'package.json', 'package-lock.json']],
  ['pnpm', [JS_VERBS, 'package.json', 'pnpm-lock.yaml']],
  ['yarn', [JS_VERBS, 'package.json', 'yarn.lock']],
  ['bun', [JS_VERBS, 'package.json', 'bun.lock']],
  ['cargo', [VERBS, 'Cargo.toml', 'Cargo.lock']],
  ['uv', [VERBS, 'pyproject.toml', 'uv.lock']],
  ['poetry', [VERBS, 'pyproject.toml', 'poetry.lock']],
  ['bundle', [VERBS, 'Gemfile', 'Gemfile.lock']],
  ['composer', [/^(require|remove)$/, 'composer.json', 'composer.lock']],
  ['go', [/^get$/, 'go.mod', 'go.sum']],
]);

/** The files that a command such as `npm install left-pad` rewrites. With no package named it only sets up. */
export function manifestsChangedBy([program = '', ...rest]: readonly string[]): string[] {
  const [verbs, ...files] = MANAGERS.get(basename(program)) ?? [];
  const [verb = '', named] = rest.filter((word) => !word.startsWith('-'));
  const isSaved = !rest.some((word) => /^(-g|--global|--no-save|--dry-run)$/.test(word));
  return verbs?.test(verb) && named && isSaved ? files : [];
}
