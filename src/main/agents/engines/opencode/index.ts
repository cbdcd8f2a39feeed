import type { Engine } from '../engine';
import { billing } from './billing';
import type { Post } from './events';
import { headless } from './headless';
import { incoming } from './record';
import { Session } from './session';
import { configure } from './settings';
import { guard } from './tools';

export const engine: Engine = {
  name: 'opencode',
  label: 'OpenCode',
  program: {
    name: 'opencode',
    override: 'OPENCODE_PATH',
    install: 'npm install -g opencode-ai',
    tested: '1.19.5',
    oneShot: ['run'],
  },
  enforces: ['edit', 'read', 'shell', 'network'],
  async start(launch, host, earlier) {
    const { model, args = [] } = launch.agent;
    const session = new Session(host, earlier?.id, model);
    return {
      file: launch.program,
      args: [...(earlier ? ['--session', earlier.id] : []), ...(model ? ['--model', model] : []), ...args],
      env: await configure(launch, true),
      attach: (terminal) => session.attach(terminal),
      hook: (payload, signal) => session.hook(payload as Post, signal),
      deliver: (text) => session.deliver(text),
      reportsBusyWithinMs: 2000,
      interrupt: () => session.interrupt(),
    };
  },
  billing,
  incoming,
  guard,
  headless,
  acp: ['opencode', 'acp'],
};
