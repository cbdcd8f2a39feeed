import type { Engine } from '../engine';
import { billing } from './billing';
import { start } from './driver';
import { headless } from './headless';
import { incoming } from './rollout';
import { guard } from './tools';

export const engine: Engine = {
  name: 'codex',
  label: 'Codex',
  program: {
    name: 'codex',
    override: 'CODEX_PATH',
    install: 'npm install -g @openai/codex',
    tested: '0.177.4',
    oneShot: ['exec'],
  },
  enforces: ['edit', 'shell'],
  start,
  billing,
  incoming,
  guard,
  headless,
  acp: ['codex-acp'],
};
