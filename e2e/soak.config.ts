import { defineConfig } from '@playwright/test';
import usual from '../playwright.config';

process.env.CRASH_KILLS ??= '500';
process.env.MAIL_KILLS ??= '200';

/** The two crash tests at full length, and the long steady run. */
export default defineConfig({
  ...usual,
  testDir: '.',
  globalSetup: './support/build.ts',
  projects: [{ name: 'soak', testMatch: /\/(crash|mail-crash|soak)\.spec\.ts$/ }],
});
