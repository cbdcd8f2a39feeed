// dependency-cruiser's rules. A folder of src/main imports only from the rows below its own.
const LAYERS = [
  ['desktop'],
  ['lobby'],
  ['demo', 'server'],
  ['setup', 'doctor'],
  ['workflow', 'metrics'],
  ['chat', 'runs', 'landing'],
  ['usage'],
  ['agents'],
  ['tasks'],
  ['status'],
  ['locks', 'git'],
  ['bus', 'terminals'],
];
/** Every layer stands on these, and they know only each other. */
const BASE = ['core', 'store', 'config'];

const folders = (names) => `^src/main/(${names.join('|')})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });
const ELECTRON = 'node_modules/electron/';

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    ...LAYERS.flatMap((row, depth) =>
      row.map((name) => {
        const notBelow = LAYERS.slice(0, depth + 1).flat();
        return forbid(
          'imports-point-down',
          { path: folders([name]) },
          { path: folders(notBelow), pathNot: folders([name]) },
        );
      }),
    ),
    forbid('imports-point-down', { path: folders(BASE) }, { path: folders(LAYERS.flat()) }),
    forbid('every-folder-has-a-layer', { path: '^src/main/[^/]+/', pathNot: folders([...LAYERS.flat(), ...BASE]) }, {}),
    forbid('shared-stands-alone', { path: '^src/shared/' }, { path: '^src/', pathNot: '^src/shared/' }),
    forbid('page-knows-only-shared', { path: '^src/(renderer|preload)/' }, { path: '^src/(main|cli)/' }),
    forbid('hub-knows-no-client', { path: '^src/main/' }, { path: '^src/(renderer|preload|cli)/' }),
    forbid('no-node-in-the-page', { path: '^src/(renderer|preload|shared)/' }, { dependencyTypes: ['core'] }),
    forbid('electron-stays-in-desktop', { pathNot: '^src/(main/desktop|preload)/' }, { path: ELECTRON }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.tsx?$' },
    tsPreCompilationDeps: true,
  },
};
