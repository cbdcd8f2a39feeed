import { execFile } from 'node:child_process';

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

export interface GitRequest {
  args: string[];
  cwd: string;
  env: Record<string, string>;
  input?: string;
}

export interface GitResult {
  /** Null where git did not start, or did not exit by itself. */
  code: number | null;
  stdout: string;
  complaint: string;
}

export function execGit({ args, cwd, env, input }: GitRequest): Promise<GitResult> {
  return new Promise((resolve) => {
    const child = execFile('git', args, { cwd, env, maxBuffer: MAX_OUTPUT_BYTES }, (error, stdout, stderr) => {
      const failure = typeof error?.code === 'number' ? error.code : null;
      resolve({ code: error ? failure : 0, stdout, complaint: stderr.trim() || (error?.message ?? '') });
    });
    // Git may exit before it has read its input. Its exit code then tells why.
    child.stdin?.on('error', () => undefined).end(input);
  });
}
