/** Spells a path in the person's home folder with `~`. */
export function fromHome(path: string, home: string): string {
  const rest = path.slice(home.length);
  return path.startsWith(home) && /^([\\/]|$)/.test(rest) ? `~${rest}` : path;
}
