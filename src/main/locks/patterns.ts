/** Lock patterns. Only `*`, `?` and `**` are special, and they match dotfiles: brackets are part of real file names. */

/** macOS and Windows take names that differ in letter case for the same file. */
const IGNORES_CASE = process.platform === 'darwin' || process.platform === 'win32';

export const isGlob = (text: string): boolean => /[*?]/.test(text);

function segmentsOf(pattern: string): string[] {
  const composed = pattern.normalize('NFC');
  return (IGNORES_CASE ? composed.toLowerCase() : composed).split('/');
}

/** The segments before the first wildcard, each ending in a slash. */
export function baseOf(pattern: string): string {
  const segments = segmentsOf(pattern);
  const wild = segments.findIndex(isGlob);
  return segments.slice(0, wild < 0 ? undefined : wild).reduce((base, segment) => `${base}${segment}/`, '');
}

/** The bases that lie above this one, from the root's empty one, and last itself. */
export function basesDownTo(base: string): string[] {
  return [...base.matchAll(/^|\//g)].map(({ index, 0: slash }) => base.slice(0, index + slash.length));
}

/**
 * Whether some sequence matches both patterns, where `star` matches any run of items and `agree` says whether two
 * other items can match the same one. It walks the grid of positions in both, a row at a time.
 */
function intersect(
  a: readonly string[],
  b: readonly string[],
  star: string,
  agree: (x: string, y: string) => boolean,
): boolean {
  let row = new Uint8Array(b.length + 1);
  row[0] = 1;
  for (let i = 0; ; i++) {
    const next = new Uint8Array(b.length + 1);
    let alive = false;
    for (let j = 0; j <= b.length; j++) {
      if (!row[j]) continue;
      alive = true;
      const [x, y] = [a[i], b[j]];
      if (x === star || y === star) {
        if (y !== undefined) row[j + 1] = 1;
        next[j] = 1;
      } else if (x !== undefined && y !== undefined && agree(x, y)) next[j + 1] = 1;
    }
    if (!alive || i === a.length) return row[b.length] === 1;
    row = next;
  }
}

function segmentsAgree(x: string, y: string): boolean {
  if (x === y) return true;
  return (isGlob(x) || isGlob(y)) && intersect([...x], [...y], '*', (p, q) => p === q || p === '?' || q === '?');
}

/** A trailing `**` means what is inside a folder, so it needs at least one segment. */
function expanded(pattern: string): string[] {
  const segments = segmentsOf(pattern);
  return segments.at(-1) === '**' ? [...segments, '*'] : segments;
}

/** A plain name may turn out to be a folder, and then holds whatever is named under it. */
const liesUnder = (pattern: string, name: string): boolean => !isGlob(name) && baseOf(pattern).startsWith(baseOf(name));

/** Whether any possible path falls under both patterns. */
export function overlaps(a: string, b: string): boolean {
  return liesUnder(a, b) || liesUnder(b, a) || intersect(expanded(a), expanded(b), '**', segmentsAgree);
}

/** In a file's own name a wildcard is only a character. */
export const asPattern = (path: string): string => path.replace(/[*?]/g, '\0');

/** Whether a file, named from the project's root, falls under a pattern. */
export function covers(pattern: string, path: string): boolean {
  return overlaps(pattern, asPattern(path));
}

const MANIFESTS =
  /(^|\/)(package(-lock)?\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|[^/]+\.lockb?|cargo\.toml|go\.(mod|sum)|pyproject\.toml|requirements[^/]*\.txt|pipfile|gemfile|composer\.json|pom\.xml|build\.gradle(\.kts)?)$/i;

/** Nearly every task touches these, so holding one to a task's end would put all tasks in single file. */
export function isManifest(pattern: string): boolean {
  return !isGlob(pattern) && MANIFESTS.test(pattern);
}
