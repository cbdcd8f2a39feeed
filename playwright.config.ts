import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  // Installing needs the npm registry, while the product is tested with no network.
  projects: [
    { name: 'product', testIgnore: ['**/clis/**', 'install.spec.ts', 'soak.spec.ts'] },
    { name: 'install', testMatch: 'e2e/install.spec.ts' },
  ],
  globalSetup: './e2e/support/build.ts',
  timeout: 240_000,
  expect: { timeout: 60_000 },
  // Each test runs a hub, a browser and some agent CLIs, so two at once fill a small machine.
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { screenshot: 'only-on-failure' },
});
