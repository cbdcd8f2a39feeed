import { sizeOf } from '../../../core/file-size';
import type { Conversation, Host } from '../engine';
import { followLines } from '../follow-lines';
import type { AppServer } from './app-server';
import { type Entry, entryOf } from './rollout';

/**
 * The conversation that the terminal shows. Its turns are read from its rollout, since only what is there
 * outlives a crash, and since an API error fires no hook.
 */
export class Thread {
  /** The turn that is running. */
  turn: string | undefined;
  private readonly left = new AbortController();
  private resetsAt: number | undefined;
  private subscribed = false;

  constructor(
    readonly conversation: Conversation & { record: string },
    private readonly host: Host,
    private readonly server: AppServer | undefined,
  ) {
    const { record } = conversation;
    const onLine = (line: string): void => this.hear(entryOf(line));
    const signal = AbortSignal.any([host.ended, this.left.signal]);
    followLines(record, onLine, signal, sizeOf(record));
  }

  leave(): void {
    this.left.abort();
  }

  private hear(entry: Entry | undefined): void {
    switch (entry?.kind) {
      case 'started':
        this.turn = entry.turn;
        this.host.conversation(this.conversation);
        this.host.working();
        break;
      case 'received':
        this.host.received(entry.text);
        void this.subscribe();
        break;
      case 'usage':
        this.host.usage(entry.usage);
        break;
      case 'quota':
        this.resetsAt = entry.resetsAt;
        break;
      case 'ended':
        this.turn = undefined;
        if (entry.rateLimited) this.host.rateLimited(this.resetsAt);
        else this.host.turnEnded(entry);
    }
  }

  /** Approval requests go only to subscribers, and a thread takes none before its first turn. */
  private async subscribe(): Promise<void> {
    if (this.subscribed || !this.server) return;
    this.subscribed = true;
    this.subscribed = await this.server.call('thread/resume', { threadId: this.conversation.id, excludeTurns: true });
  }
}
