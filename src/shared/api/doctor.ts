import { z } from 'zod';
import type { EngineName } from '../config/agents';
import type { Runtime } from '../task';
import type { ToolCall } from '../tool-call';
import { command, returns } from './define';

export interface EngineReport {
  engine: EngineName;
  label: string;
  /** Its CLI, if it has one of its own. `path` is null where that is not installed. */
  cli: { path: string | null; version: string | null; tested: string; install: string } | null;
  /** The kinds of tool call that are denied before they happen. */
  enforces: readonly ToolCall['kind'][];
  /** Whether delivery is proved from its conversation, or else rests on its acknowledgement. */
  provesDelivery: boolean;
  runtimes: Runtime[];
  /** The agents that run on it. */
  agents: string[];
}

export interface Finding {
  /** An engine, an agent, or a part such as `git`. */
  about: string;
  level: 'ok' | 'warn' | 'fail';
  text: string;
  fix?: string;
}

export interface Diagnosis {
  /** No finding is a failure. */
  ok: boolean;
  engines: EngineReport[];
  findings: Finding[];
}

/** `team doctor` also works with no hub, so it is a command of `team` itself. */
export const doctorCommands = {
  'doctor.check': command({
    help: 'Say what is installed, what each engine can enforce, and what to fix',
    kind: 'read',
    callers: 'person',
    input: { live: z.boolean().optional().describe('send one real message through each engine in use') },
    output: returns<Diagnosis>(),
    refreshOn: ['config.'],
  }),
};
