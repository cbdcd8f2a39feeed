import { lstatSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { HUMAN } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import { oneLine } from '../../shared/text';
import type { Core } from '../core/core';
import { hideTokens } from '../core/log';
import { readText } from '../core/read-text';
import type { ContractInForce } from './contract/in-force';
import { MAX_STATUS_BYTES, type StatusDocument } from './document';
import { formatPath } from './field-path';
import { STATUS_FILE } from './header';
import { mergeCopy, namesOf } from './merge';
import { keepRejected } from './rejected';
import { SETTLE_MS } from './shared-files';
import type { Edit } from './tree';
import type { StatusView } from './view';
import type { StatusWriter } from './writer';

/** Indentation makes the file larger than the status in it. */
const MAX_FILE_BYTES = 32 * MAX_STATUS_BYTES;
const KIND = 'status_edit';
const WORKING = 'status.agents_working';
/** In the violation log, the author of an edit that nobody signed. */
const UNKNOWN = 'unknown';

/** Writes status.json, and never over an edit from outside that has not been merged, held or kept. */
export class StatusFile {
  agentsWorking: () => boolean = () => false;
  private readonly path: string;
  /** The bytes on disk that the hub wrote or has dealt with. */
  private known: Buffer | undefined;
  private isTaking = false;
  /** An edit found at the start may be the work of an agent that was running when the hub died. */
  private workedAtLastStop: boolean;

  constructor(
    private readonly core: Core,
    private readonly document: StatusDocument,
    private readonly contract: ContractInForce,
    private readonly view: StatusView,
    private readonly writer: StatusWriter,
  ) {
    const { store, attention, commands, mirrors, project } = core;
    this.path = join(project.sharedDir, STATUS_FILE);
    this.workedAtLastStop = store.meta.get<boolean>(WORKING) ?? false;
    mirrors.keep(STATUS_FILE, { on: ['status.changed', 'contract.applied'], render: () => this.render() });
    store.after('agent.state_changed', () => {
      const working = this.agentsWorking();
      if (working === store.meta.get(WORKING)) return;
      store.record('noting who works', () => store.meta.set(WORKING, working));
    });
    attention.onAnswer(KIND, ({ data }, action) => {
      if (action === 'accept') writer.write({ writer: HUMAN, edits: data?.edits as Edit[] });
    });
    commands.write('state.merge', {
      before: () => contract.ready,
      run({ text }) {
        const { edits, conflicts } = mergeCopy(document, text);
        if (conflicts.length === 0) return writer.write({ writer: HUMAN, edits });
        throw new Refusal('conflict', `${namesOf(conflicts)} changed while you were editing, so nothing was saved.`);
      },
    });
  }

  private onDisk(): Buffer | undefined {
    const entry = lstatSync(this.path, { throwIfNoEntry: false });
    return entry?.isFile() ? readFileSync(this.path) : undefined;
  }

  private render(): string | undefined {
    if (this.isTaking) return undefined;
    const found = this.onDisk();
    if (found && !this.known?.equals(found)) {
      this.isTaking = true;
      this.core.log.background(`reading ${STATUS_FILE}`, this.take());
      return undefined;
    }
    const text = `${JSON.stringify(this.view.whole(), null, 2)}\n`;
    this.known = Buffer.from(hideTokens(text));
    this.workedAtLastStop = false;
    return text;
  }

  private async take(mayWait = true): Promise<void> {
    const { store, clock, mirrors } = this.core;
    const wasWorking = this.workedAtLastStop || this.agentsWorking();
    try {
      await this.contract.ready;
      this.known = await store.write(() => this.judge(wasWorking, mayWait), { name: HUMAN });
    } catch (error) {
      this.isTaking = mayWait && error instanceof Refusal;
      if (!this.isTaking) throw error;
      // An editor that saves in place shows an empty or half-written file for a moment.
      await new Promise<void>((resolve) => clock.after(SETTLE_MS, resolve));
      return this.take(false);
    }
    this.isTaking = false;
    mirrors.flush(STATUS_FILE);
  }

  /** A write: deals with the file as it is now, and gives its bytes. */
  private judge(wasWorking: boolean, mayWait: boolean): Buffer | undefined {
    const { store, attention, project } = this.core;
    const found = this.onDisk();
    if (!found) return undefined;
    const refusal = store.unlessRefused(() => this.merge(found, wasWorking));
    if (refusal) {
      if (mayWait) throw new Refusal(refusal.code, refusal.message);
      const detail = `${refusal.message} Its text is kept in ${keepRejected(project, STATUS_FILE, found)}.`;
      const title = `An edit of ${STATUS_FILE} was undone`;
      store.emit('violation.recorded', { agent: UNKNOWN, kind: 'outside_edit', detail: `${title}. ${detail}` });
      attention.raise({ key: KIND, kind: KIND, title, detail, actions: ['dismiss'], data: { view: 'status' } });
    }
    return found;
  }

  private merge(found: Buffer, wasWorking: boolean): void {
    const { edits, conflicts } = mergeCopy(this.document, readText(this.path, MAX_FILE_BYTES) ?? '');
    this.writer.outcome(HUMAN, this.document.read(), wasWorking ? [...edits, ...conflicts] : edits);
    if (!wasWorking) this.writer.write({ writer: HUMAN, edits });
    const held = wasWorking ? [...edits, ...conflicts] : conflicts;
    if (held.length === 0) return;
    const lines = held.map(({ path, value }) => `${formatPath(path)} → ${oneLine(JSON.stringify(value) ?? 'removed')}`);
    const stale = conflicts.length > 0 ? [`Changed by others since that copy was read: ${namesOf(conflicts)}`] : [];
    this.core.attention.raise({
      key: `edit:${basename(keepRejected(this.core.project, STATUS_FILE, found)).slice(0, 8)}`,
      kind: KIND,
      title: wasWorking
        ? `${STATUS_FILE} was edited while agents were working`
        : `An edit of ${STATUS_FILE} clashes with a later change`,
      detail: [...lines, ...stale].join('\n'),
      actions: ['accept', 'discard'],
      data: { view: 'status', edits: held.map(({ path, value }) => ({ path, value })) },
    });
  }
}
