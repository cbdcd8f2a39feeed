import picomatch from 'picomatch';
import type { Area } from '../../shared/api/lobby';

export type AreaPaths = Partial<Record<Area, string[]>>;

interface Signs {
  /** A folder of this name belongs to the area, with all that is in it. */
  folders: RegExp;
  /** Globs that are proposed where some file matches them. */
  globs: string[];
  /** Where the area's files would go in a repository that has none yet. */
  otherwise: string[];
}

const SIGNS: Record<Area, Signs> = {
  frontend: {
    folders: /^(frontend|client|web|www|ui|components|pages|views|renderer|public|static|styles|templates)$/i,
    globs: ['src/**/*.tsx', 'src/**/*.jsx', 'src/**/*.vue', 'src/**/*.svelte', 'src/**/*.css', '*.html'],
    otherwise: ['frontend/**', 'src/components/**', 'src/pages/**'],
  },
  backend: {
    folders: /^(backend|server|api|routes|controllers|services|handlers|cmd|internal)$/i,
    globs: [],
    otherwise: ['backend/**', 'src/api/**', 'src/server/**'],
  },
  database: {
    folders: /^(db|database|migrations|prisma|drizzle|alembic|models|sql)$/i,
    globs: ['*.sql'],
    otherwise: ['db/**', 'migrations/**'],
  },
  test: {
    folders: /^(tests?|__tests__|spec|e2e|cypress)$/i,
    globs: ['**/*.test.*', '**/*.spec.*', '**/*_test.go', '**/test_*.py'],
    otherwise: ['test/**', 'tests/**', '**/*.test.*'],
  },
  docs: { folders: /^(docs?|documentation)$/i, globs: ['*.md'], otherwise: ['docs/**', '*.md'] },
  deploy: {
    folders: /^(deploy|deployment|infra|k8s|helm|terraform|\.github)$/i,
    globs: ['Dockerfile', '*compose*.y*ml', '.gitlab-ci.yml'],
    otherwise: ['deploy/**', 'Dockerfile'],
  },
};
export const AREAS: readonly Area[] = Object.keys(SIGNS) as Area[];

const MAX_DEPTH = 3;
const MAX_GLOBS = 8;
const SERVER_SOURCE = /^(src|lib|app)\/.*\.(py|go|rs|java|kt|rb|php|cs|[cm]?[jt]s)$/;

/** The outermost folder of a file that names an area. */
function placeOf(file: string): [Area, string] | undefined {
  const folders = file.split('/').slice(0, -1).slice(0, MAX_DEPTH);
  for (const [depth, folder] of folders.entries()) {
    const area = AREAS.find((name) => SIGNS[name].folders.test(folder));
    if (area) return [area, `${folders.slice(0, depth + 1).join('/')}/**`];
  }
  return undefined;
}

/** Sorts a repository's files into areas, by the names that projects usually give their folders. */
export function findAreas(files: readonly string[]): AreaPaths {
  const found = new Map<Area, Set<string>>();
  const add = (area: Area, glob: string): void =>
    void found.set(area, (found.get(area) ?? new Set<string>()).add(glob));
  const unplaced = files.filter((file) => {
    const place = placeOf(file);
    if (place) add(...place);
    return !place;
  });
  for (const area of AREAS) {
    for (const glob of SIGNS[area].globs) {
      const matches = picomatch(glob, { dot: true });
      if (unplaced.some((file) => matches(file))) add(area, glob);
    }
  }
  if (!found.has('backend') && !found.has('frontend')) {
    for (const file of unplaced) if (SERVER_SOURCE.test(file)) add('backend', `${file.split('/')[0]}/**`);
  }
  return Object.fromEntries([...found].map(([area, globs]) => [area, [...globs].slice(0, MAX_GLOBS)]));
}

export function pathsFor(area: Area, found: AreaPaths): string[] {
  return found[area] ?? SIGNS[area].otherwise;
}
