import { useState } from 'react';
import type { CommandName, Input, Output } from '../../shared/api';
import { toast } from '../ui/toast';
import { call, type HubError } from './connection';

interface Command<Name extends CommandName> {
  /** Resolves to the output, or to undefined after a refusal. */
  run(input: Input<Name>): Promise<Output<Name> | undefined>;
  /** Give it to the Button as `busy`. */
  pending: boolean;
  /** Give it to an ErrorNote. */
  error: HubError | undefined;
  reset(): void;
}

/** A command with its progress and its refusal. Use `toast` where no place is left to show one, as after a menu. */
export function useCommand<Name extends CommandName>(name: Name, options: { toast?: boolean } = {}): Command<Name> {
  const [running, setRunning] = useState(0);
  const [error, setError] = useState<HubError>();

  async function run(input: Input<Name>): Promise<Output<Name> | undefined> {
    setError(undefined);
    setRunning((count) => count + 1);
    try {
      return await call(name, input);
    } catch (refusal) {
      setError(refusal as HubError);
      if (options.toast) toast.error(refusal);
      return undefined;
    } finally {
      setRunning((count) => count - 1);
    }
  }

  return { run, pending: running > 0, error, reset: () => setError(undefined) };
}
