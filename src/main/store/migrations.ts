const scripts = import.meta.glob<string>('../*/schema-*.sql', { query: '?raw', import: 'default', eager: true });

/**
 * The SQL that takes the database from format N to N + 1, at index N: each feature's `schema-<N + 1>.sql`.
 * A released file is never edited, since users' databases have already run it.
 */
export const MIGRATIONS: readonly string[] = Object.entries(scripts).reduce<string[]>((steps, [path, sql]) => {
  const from = Number(/(\d+)\.sql$/.exec(path)?.[1]) - 1;
  steps[from] = `${steps[from] ?? ''}${sql}\n`;
  return steps;
}, []);
