import type { Engine } from '../engine';
import { billing } from './account';
import { headless } from './headless';
import { startSession } from './session';
import { guard } from './tools';
import { incoming } from './transcript';

export const engine: Engine = {
  name: 'claude',
  label: 'Claude Code',
  program: {
    name: 'claude',
    override: 'CLAUDE_PATH',
    install: 'npm install -g @anthropic-ai/claude-code',
    tested: '2.1.358',
    oneShot: ['-p'],
  },
  enforces: ['edit', 'read', 'shell', 'network'],
  start: startSession,
  billing,
  incoming,
  guard,
  headless,
  acp: ['claude-agent-acp'],
};
