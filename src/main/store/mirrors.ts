import { existsSync, type FSWatcher, mkdirSync, watch } from 'node:fs';
import { join } from 'node:path';
import { codeOf, messageOf } from '../../shared/refusal';
import type { Attention } from '../core/attention';
import type { Life } from '../core/life';
import { hideTokens, type Log } from '../core/log';
import type { Project } from '../core/project';
import { entryAt, stampOf } from '../core/stamp';
import { writeWhole } from '../core/write-whole';
import type { Store } from './store';

export interface Mirror {
  /** Prefixes of the event types that outdate the file. */
  on: readonly string[];
  /** The whole file, or undefined to leave it as it is for now. */
  render(): string | undefined;
}

interface Kept extends Mirror {
  timer?: NodeJS.Timeout;
  notBefore: number;
  eventsWaited: number;
  /** Tells the file as the hub last wrote it from one that somebody changed. */
  stamp?: string;
}

const MIN_GAP_MS = 25;
/** A mirror that takes long to write is written less often, so it costs at most a twentieth of the hub's time. */
const GAP_PER_WRITE_TIME = 20;
/** In a burst a file is outdated as soon as it is written, so each event that it waited through adds a millisecond. */
const MAX_BURST_GAP_MS = 250;
/** Whoever is deleting the folder, such as `git clean`, fails if a file reappears in it meanwhile. */
const SETTLE_MS = 200;
const RETRY_MS = 5000;
const TROUBLE = 'mirrors';

/** The files in `.team/shared`: written atomically after commits, put back when lost, and never able to fail a command. */
export class Mirrors {
  private readonly kept = new Map<string, Kept>();
  private readonly listeners: ((name: string | undefined) => void)[] = [];
  private watchers: FSWatcher[] = [];
  private rewatching: NodeJS.Timeout | undefined;
  private troubled = true;
  /** How often the folder has had to be made. It tells the loss of the whole from the deletion of one file. */
  timesMade = 0;

  constructor(
    private readonly project: Project,
    private readonly store: Store,
    private readonly life: Life,
    private readonly attention: Attention,
    private readonly log: Log,
  ) {
    store.after('*', ({ type }) => {
      for (const [name, mirror] of this.kept) {
        if (mirror.timer) mirror.eventsWaited++;
        else if (mirror.on.some((prefix) => type.startsWith(prefix))) this.refresh(name);
      }
    });
    life.onStart(() => this.rewatch());
    life.onStop(() => {
      clearTimeout(this.rewatching);
      for (const watcher of this.watchers) watcher.close();
      for (const [name, mirror] of this.kept) if (mirror.timer) this.flush(name);
    });
  }

  keep(name: string, mirror: Mirror): void {
    clearTimeout(this.kept.get(name)?.timer);
    this.kept.set(name, { ...mirror, notBefore: 0, eventsWaited: 0 });
    if (this.life.url) this.refresh(name);
  }

  /** Hears of changes in the folder, the hub's own too. With no name, any file may have changed. */
  onChange(listener: (name: string | undefined) => void): void {
    this.listeners.push(listener);
  }

  /** Writes the file soon. */
  refresh(name: string): void {
    const mirror = this.kept.get(name);
    if (!mirror || mirror.timer || this.life.stopping.aborted) return;
    mirror.timer = setTimeout(() => this.flush(name), Math.max(0, mirror.notBefore - performance.now()));
  }

  /** Writes the file now. Call it outside a write. */
  flush(name: string): void {
    const mirror = this.kept.get(name);
    if (!mirror) return;
    clearTimeout(mirror.timer);
    mirror.timer = undefined;
    const began = performance.now();
    this.guarded(() => {
      const text = mirror.render();
      if (text === undefined) return;
      this.makeFolder();
      writeWhole(join(this.project.sharedDir, name), hideTokens(text));
      mirror.stamp = this.stampOf(name);
      if (this.troubled) this.report(() => this.attention.clear(TROUBLE));
      this.troubled = false;
    });
    const ended = performance.now();
    const burstGap = Math.min(mirror.eventsWaited, MAX_BURST_GAP_MS);
    mirror.notBefore = ended + Math.max(MIN_GAP_MS, burstGap, (ended - began) * GAP_PER_WRITE_TIME);
    mirror.eventsWaited = 0;
  }

  private stampOf(name: string): string {
    return stampOf(entryAt(join(this.project.sharedDir, name)));
  }

  private makeFolder(): void {
    const ignore = join(this.project.sharedDir, '.gitignore');
    if (entryAt(this.project.sharedDir)?.isSymbolicLink())
      throw new Error('It is a link, which could lead out of the project; remove it');
    if (existsSync(ignore)) return;
    if (!existsSync(this.project.root))
      throw new Error('the project folder has moved; restart the hub in its new place');
    mkdirSync(this.project.sharedDir, { recursive: true });
    writeWhole(ignore, '*\n');
    this.timesMade++;
  }

  /** A watch dies with its folder, so the two folders above are watched too, and all are set again after a loss. */
  private rewatch(): void {
    this.rewatching = undefined;
    for (const watcher of this.watchers.splice(0)) watcher.close();
    const { root, teamDir, sharedDir } = this.project;
    const lost = (): void => this.rewatchIn(SETTLE_MS);
    this.guarded(() => {
      const add = (folder: string, onName: (name: string | null) => void): void =>
        void this.watchers.push(watch(folder, { persistent: false }, (_, name) => onName(name)).on('error', lost));
      add(root, (name) => name === '.team' && lost());
      if (!existsSync(teamDir)) mkdirSync(teamDir);
      add(teamDir, (name) => name === 'shared' && lost());
      this.makeFolder();
      add(sharedDir, (name) => this.changed(name ?? undefined));
    });
    this.changed(undefined);
  }

  private rewatchIn(delayMs: number): void {
    if (!this.life.stopping.aborted) this.rewatching ??= setTimeout(() => this.rewatch(), delayMs);
  }

  private changed(changed: string | undefined): void {
    this.guarded(() => {
      for (const listener of this.listeners) listener(changed);
      for (const name of changed === undefined ? this.kept.keys() : [changed]) {
        const mirror = this.kept.get(name);
        if (!mirror || mirror.stamp === this.stampOf(name)) continue;
        if (changed && !this.stampOf(name)) this.rewatchIn(SETTLE_MS);
        else this.refresh(name);
      }
    });
  }

  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.log.error('writing .team/shared', error);
      this.troubled = true;
      // No watch tells when a full disk has room again.
      if (codeOf(error) === 'ENOSPC') {
        for (const mirror of this.kept.values()) mirror.stamp = undefined;
        this.rewatchIn(RETRY_MS);
      }
      const detail = `${codeOf(error) || messageOf(error)}. Nothing is lost: the database has it all, and the files return once the folder can be written.`;
      this.report(() =>
        this.attention.raise({
          key: TROUBLE,
          kind: 'mirrors',
          title: '.team/shared cannot be written',
          detail,
          actions: [],
        }),
      );
    }
  }

  private report(change: () => void): void {
    this.store.record('reporting on .team/shared', change);
  }
}
