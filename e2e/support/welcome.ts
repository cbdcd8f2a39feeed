import { join } from 'node:path';
import { execa } from 'execa';
import { appRoot } from '../../test/repo';
import { until } from '../../test/team';

/** What `npm start` runs, with no display. Gives its sign-in link, all that it printed, and a way to press Ctrl-C. */
export async function npmStart(env: Record<string, string>) {
  const child = execa(process.execPath, [join(appRoot, 'scripts', 'start.cjs'), '--port', '0'], {
    // On macOS and Windows only a remote login has no display. With one, Electron would be downloaded.
    env: { ...env, SSH_CONNECTION: 'test' },
    extendEnv: false,
    all: true,
    reject: false,
  });
  let output = '';
  child.all.on('data', (chunk) => {
    output += chunk;
  });
  const link = () => /http\S+#code=\S+\n/.exec(output)?.[0].trim();
  await until(link);
  return {
    link: link()!,
    output,
    async stop() {
      child.kill('SIGINT');
      await child;
    },
  };
}
