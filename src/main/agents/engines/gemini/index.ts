import { existsSync } from 'node:fs';
import type { Engine } from '../engine';
import { billing } from './billing';
import { flagsOf, headless } from './headless';
import { prepareHome } from './home';
import { Session } from './session';
import { guard, type Hook } from './tools';
import { incoming } from './transcript';

export const engine: Engine = {
  name: 'gemini',
  label: 'Gemini CLI',
  program: {
    name: 'gemini',
    override: 'GEMINI_PATH',
    install: 'npm install -g @google/gemini-cli',
    tested: '0.72.0',
    oneShot: ['--output-format', 'text'],
  },
  enforces: ['edit', 'read', 'shell', 'network'],
  async start(launch, host, earlier) {
    const session = new Session(host);
    const resume = earlier?.record && existsSync(earlier.record) ? ['--resume', earlier.id] : [];
    return {
      file: launch.program,
      args: [...resume, ...flagsOf(launch), ...(launch.agent.args ?? [])],
      env: await prepareHome(launch),
      attach: (terminal) => session.attach(terminal),
      hook: (payload) => session.hook(payload as Hook),
      atPrompt: () => session.atPrompt(),
    };
  },
  billing,
  incoming,
  guard,
  headless,
  acp: ['gemini', '--acp'],
};
