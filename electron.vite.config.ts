import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { build, type Plugin } from 'vite';

const entries = {
  index: 'src/main/index.ts',
  headless: 'src/main/headless.ts',
  'mirror-host': 'src/main/terminals/mirror-host.ts',
  'git-host': 'src/main/git/git-host.ts',
  cli: 'src/cli/program.ts',
};

/** `team` starts on every call and hook, so it is one CommonJS file: Node's ES module loader would slow each start. */
const thinClient: Plugin = {
  name: 'thin-client',
  apply: 'build',
  async closeBundle() {
    await build({
      configFile: false,
      logLevel: 'warn',
      build: {
        ssr: 'src/cli/team.ts',
        outDir: 'out/cli',
        target: 'node20',
        rolldownOptions: { output: { format: 'cjs', entryFileNames: 'team.cjs' } },
      },
    });
  },
};

export default defineConfig({
  main: {
    plugins: [thinClient],
    // xterm's addons have a default export only in the build that Node itself picks.
    resolve: { alias: [{ find: /^@xterm\/(addon-\w+)$/, replacement: '@xterm/$1/lib/$1.js' }] },
    // Chunks sit beside the entries, so that every module finds the package at the same distance.
    build: { rolldownOptions: { input: entries, output: { chunkFileNames: '[name]-[hash].js' } } },
  },
  // A sandboxed preload must be CommonJS, and can require nothing but electron.
  preload: {
    build: { externalizeDeps: false, rolldownOptions: { output: { format: 'cjs', entryFileNames: 'index.cjs' } } },
  },
  renderer: {
    plugins: [react(), tailwindcss()],
    // The page's policy allows no data: fonts, so nothing is inlined.
    build: { minify: true, assetsInlineLimit: 0, reportCompressedSize: false, chunkSizeWarningLimit: 4000 },
  },
});
