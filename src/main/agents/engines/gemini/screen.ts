/** The dialog that has taken the place of the prompt, if one has. A dialog is a box with nothing under it. */
export function dialogOn(screen: string): string | undefined {
  const lines = screen.trimEnd().split('\n');
  if (!lines.at(-1)?.includes('╰')) return undefined;
  return lines
    .slice(
      Math.max(
        0,
        lines.findLastIndex((line) => /^\s*╭/.test(line)),
      ),
    )
    .join('\n');
}

/** In shell mode whatever is typed runs as a command. */
export function takesPrompt(screen: string): boolean {
  return dialogOn(screen) === undefined && !/^\s*shell mode enabled/m.test(screen);
}

export function isQuotaDialog(dialog: string): boolean {
  return /^\s*│ Usage limit reached for .*│\s*$/m.test(dialog) && !dialog.includes('Allow once');
}
