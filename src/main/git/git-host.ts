import { execGit, type GitRequest } from './exec-git.ts';

// A small process that starts git for the hub. It ends by itself once the hub has gone and the last git with it.
process.on('message', async ({ id, request }: { id: number; request: GitRequest }) => {
  const result = await execGit(request).catch((error: unknown) => ({ code: null, stdout: '', complaint: `${error}` }));
  if (process.connected) process.send?.({ id, result });
});
