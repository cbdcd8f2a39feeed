import type { Page } from '@playwright/test';

export const PROMPT = 'ready>';

/** The options of `launch` for a team whose every agent is a plain bash. */
export function shellTeam(names: string[]) {
  const agents = names.map(
    (name) => `  ${name}: { role: worker, engine: command, command: [bash], ready: '${PROMPT} $' }\n`,
  );
  return {
    team: `version: 1\nagents:\n${agents.join('')}`,
    env: { SHELL: '/bin/bash' },
    prepare: ({ write }) => write('../home/.bashrc', `PS1='${PROMPT} '\n`),
  };
}

export const numbered = (count: number) => Array.from({ length: count }, (_, index) => `a${index + 1}`);

/** A terminal as the person sees and uses it. */
export function tileOf(page: Page, id: string) {
  const body = page.locator(`[data-terminal="${id}"]`);
  return {
    body,
    tab: page.locator(`[data-tab="${id}"]`),
    rows: body.locator('.xterm-rows'),
    async run(line: string) {
      await body.locator('textarea').focus();
      await page.keyboard.insertText(line);
      await page.keyboard.press('Enter');
    },
  };
}
