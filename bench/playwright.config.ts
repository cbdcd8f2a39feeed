import { defineConfig } from '@playwright/test';

/** The benchmark borrows the test runner for its fixtures and clean-up. No time is asserted. */
export default defineConfig({
  testDir: '.',
  testMatch: '*.bench.ts',
  globalSetup: '../e2e/support/build.ts',
  outputDir: '../test-results/bench',
  timeout: 1_200_000,
  expect: { timeout: 120_000 },
  workers: 1,
  reporter: [['list'], ['./support/reporter.ts']],
});
