import { hash } from 'node:crypto';
import type { ContractState } from '../../../shared/api/contract';
import type { RoleRules } from '../../../shared/contract';
import type { Core } from '../../core/core';
import { type ParsedContract, parseContract } from './parse';
import { rulesFor } from './roles';

const NO_CONTRACT = parseContract('');

/** The contract that the person has accepted. It is read from the database, never from contract.md. */
export class ContractInForce {
  /** Writes wait while a reload is pending. One that is awaiting approval holds nothing up. */
  state: ContractState = 'active';
  /** Resolves when no reload is pending. */
  ready: Promise<unknown> = Promise.resolve();
  private parsed = { digest: '', contract: NO_CONTRACT };

  constructor(private readonly core: Core) {}

  private get head(): { version: number; digest: string } | undefined {
    return this.core.store
      .sql<{ version: number; digest: string }>('SELECT version, digest FROM contracts ORDER BY version DESC LIMIT 1')
      .get();
  }

  /** Whether the hub has ever looked at this project's contract, or found that it has none. */
  get isSettled(): boolean {
    return this.head !== undefined;
  }

  /** 0 until the project has a contract. */
  get version(): number {
    return this.head?.version ?? 0;
  }

  get text(): string {
    return this.core.store.sql<string>('SELECT text FROM contracts ORDER BY version DESC LIMIT 1').pluck().get() ?? '';
  }

  get current(): ParsedContract {
    const digest = this.head?.digest ?? '';
    if (digest !== this.parsed.digest) this.parsed = { digest, contract: parseContract(this.text) };
    return this.parsed.contract;
  }

  rulesOfAgent(agent: string): RoleRules {
    return rulesFor(this.current, this.core.config.agent(agent).role);
  }

  /** A write. */
  save(text: string): void {
    const version = text === '' && !this.isSettled ? 0 : this.version + 1;
    this.core.store.sql('INSERT INTO contracts VALUES (?, ?, ?)').run(version, hash('sha1', text), text);
  }
}
