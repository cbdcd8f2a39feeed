import type { CliPiece } from '../shared/cli-output';

export function printPiece({ out, err, exit }: CliPiece): void {
  // A reader such as `head` may leave early, which is no failure of ours.
  if (out) process.stdout.write(out, (error) => error && process.exit());
  if (err) process.stderr.write(err);
  if (exit !== undefined) process.exitCode = exit;
}
