import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { ContractState, Reloaded } from '../../../shared/api/contract';
import { MAX_SETTINGS_BYTES } from '../../../shared/limits';
import { HUB } from '../../../shared/names';
import { Refusal } from '../../../shared/refusal';
import type { Bus } from '../../bus';
import type { TeamFile } from '../../config/config';
import type { Core } from '../../core/core';
import { readText } from '../../core/read-text';
import { writeWhole } from '../../core/write-whole';
import type { StatusDocument } from '../document';
import { STATUS_FILE } from '../header';
import { keepRejected } from '../rejected';
import type { StatusWriter } from '../writer';
import { checkedContract, fitted } from './check';
import type { ContractInForce } from './in-force';
import type { ParsedContract } from './parse';
import { promptFor } from './prompt';
import { rulesFor } from './roles';
import { CONTRACT_FILE, refusalAt } from './sections';
import { widenings } from './widening';

/** The settings as they were on disk at one moment, checked. */
export interface Proposal {
  team: TeamFile;
  text: string;
  contract: ParsedContract;
}

const KEY = 'contract';

/** Puts contract.md and team.yaml in force: at once on the person's word, and otherwise only if nothing widens. */
export class Reloader {
  readonly path: string;
  /** What the Needs you entry describes, so that accepting it applies that and not a later edit. */
  private held: Proposal | undefined;

  constructor(
    private readonly core: Core,
    private readonly bus: Bus,
    private readonly document: StatusDocument,
    private readonly contract: ContractInForce,
    private readonly writer: StatusWriter,
  ) {
    this.path = join(core.project.teamDir, CONTRACT_FILE);
    core.attention.onAnswer(KEY, (_, action) => {
      if (action === 'accept' && this.held) this.apply(this.held, true);
      else this.restore();
    });
  }

  /** Reads the files while status writes wait. They go on just behind the write that the caller makes of this. */
  propose(): Promise<Proposal> {
    const proposal = this.contract.ready.then(async () => {
      this.show('reload_pending');
      const team = this.core.config.read();
      const found = readText(this.path, MAX_SETTINGS_BYTES);
      if (found?.trim() === '' && this.contract.text.trim() !== '') {
        throw refusalAt(1, 'the file is empty, which would lift every rule. To have no contract, delete it.');
      }
      const text = (found ?? '').replace(/\r\n/g, '\n');
      return { team, text, contract: await checkedContract(text) };
    });
    this.contract.ready = Promise.allSettled([proposal])
      .then(() => new Promise(setImmediate))
      .then(() => this.show(this.restingState));
    return proposal;
  }

  /** A write. */
  apply({ team, text, contract: next }: Proposal, byPerson: boolean): Reloaded {
    const { config, store } = this.core;
    const [old, isFirst] = [this.contract.current, !this.contract.isSettled];
    const changed = [
      ...(team.text === config.text ? [] : ['team.yaml']),
      ...(text === this.contract.text ? [] : [CONTRACT_FILE]),
    ];
    this.settle(undefined);
    if (changed.includes('team.yaml') || (byPerson && config.untrusted.length > 0)) {
      config.apply(team, byPerson || config.untrusted.length === 0);
    }
    if (changed.includes(CONTRACT_FILE) || isFirst) this.contract.save(text);
    if (changed.includes(CONTRACT_FILE)) {
      const base = this.document.read();
      this.writer.commit(HUB, base, fitted(next, base.fields), { seeded: true });
      if (!isFirst) this.tellAgents(old, next);
      store.emit('contract.applied', { version: this.contract.version });
    }
    return { version: this.contract.version, changed };
  }

  /** A reload that anyone may have caused, through reload_trigger or by making the hub start again. */
  async unattended(): Promise<void> {
    const { store, attention } = this.core;
    try {
      const proposal = await this.propose();
      await store.write(() => this.applyOrHold(proposal));
    } catch (error) {
      // With no earlier contract to stay in force, going on would leave every role unbound.
      if (!(error instanceof Refusal) || !this.contract.isSettled) throw error;
      await store.write(() => {
        this.settle(undefined);
        store.emit('contract.refused', { reason: error.message });
        const title = 'The new settings were refused, and the old ones stay';
        attention.raise({ key: KEY, kind: KEY, title, detail: error.message, actions: ['restore'] });
      });
    }
  }

  /** A write: puts the files back as they are in force. What they held is kept beside the database. */
  restore(): void {
    const { config, project } = this.core;
    mkdirSync(project.teamDir, { recursive: true });
    for (const [name, text] of Object.entries({ [CONTRACT_FILE]: this.contract.text, 'team.yaml': config.text })) {
      const path = join(project.teamDir, name);
      const found = existsSync(path) ? readFileSync(path) : undefined;
      if ((found?.toString() ?? '') === text) continue;
      if (found) keepRejected(project, name, found);
      writeWhole(path, text, { flush: true });
    }
    this.settle(undefined);
  }

  private applyOrHold(proposal: Proposal): void {
    const { config, attention } = this.core;
    const wider = this.contract.isSettled ? widenings(this.contract.current, proposal.contract) : [];
    if (!isDeepStrictEqual(proposal.team.config, config.current)) {
      wider.push(
        'team.yaml changes',
        ...config.untrustedIn(proposal.team).map((line) => `team.yaml would run ${line}`),
      );
    }
    if (wider.length === 0) return void this.apply(proposal, false);
    fitted(proposal.contract, this.document.read().fields);
    this.settle(proposal);
    const title = 'A change of the settings would allow more, and waits for you';
    attention.raise({ key: KEY, kind: KEY, title, detail: wider.join('\n'), actions: ['accept', 'restore'] });
  }

  private tellAgents(old: ParsedContract, next: ParsedContract): void {
    for (const { name, role } of this.core.config.agents) {
      const [before, after] = [old, next].map((contract) => promptFor(contract, rulesFor(contract, role)));
      const terms = before === after ? '`team contract show` prints it.' : `Your terms are now:\n${after}`;
      const text = `The contract is now at version ${this.contract.version}. No reply is needed. ${terms}`;
      this.bus.send({ type: 'notice', from: HUB, to: [name], text });
    }
  }

  private get restingState(): ContractState {
    return this.held ? 'awaiting_approval' : 'active';
  }

  /** A write: replaces whatever waited for the person. */
  private settle(held: Proposal | undefined): void {
    this.core.attention.clear(KEY);
    this.core.store.afterCommit(() => {
      this.held = held;
      this.show(this.restingState);
    });
  }

  private show(state: ContractState): void {
    const { store, mirrors, life } = this.core;
    if (state === this.contract.state || life.stopping.aborted) return;
    this.contract.state = state;
    mirrors.flush(STATUS_FILE);
    store.record('reporting on a reload', () => store.emit('contract.state_changed', { state }));
  }
}
