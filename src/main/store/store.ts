import type Database from 'better-sqlite3';
import type { Events, EventType, HubEvent } from '../../shared/api';
import { HUB } from '../../shared/names';
import { Refusal } from '../../shared/refusal';
import type { Cancel, Clock } from '../core/clock';
import type { Log } from '../core/log';
import { compiledOnce } from './compiled-once';
import { asRefusal, isDiskFault } from './disk-faults';
import { DiskWatch } from './disk-watch';
import { Listeners } from './listeners';

export interface Actor {
  name: string;
  via?: string;
}

interface Job {
  run(): unknown;
  actor: Actor;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

const THE_HUB: Actor = { name: HUB };
const RETRY_MS = 1000;
const MAX_GATHERING_TURNS = 8;

/**
 * The one write path. Writes that arrive together share a commit, each in its own savepoint, and nobody hears of
 * one until it is on disk. A batch runs without yielding, so a read never sees a write that may yet be undone.
 */
export class Store {
  readonly disk: DiskWatch;
  private readonly statements = new Map<string, Database.Statement>();
  private readonly inside = new Listeners();
  private readonly committed = new Listeners();
  private readonly openingSteps: (() => void)[] = [];
  private readonly closingSteps: (() => void)[] = [];
  private queue: Job[] = [];
  private effects: (() => void)[] = [];
  private undos: (() => void)[] = [];
  private current: Actor | undefined;
  private opened = false;
  /** The hub's own writes that the disk has refused. */
  private owed: Job[] = [];
  private cancelRetry: Cancel | undefined;
  private serving: AbortSignal | undefined;
  private mayWrite: () => void = () => {};

  constructor(
    private readonly db: Database.Database,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {
    this.disk = new DiskWatch(db, clock, log);
  }

  /** A prepared statement. It is cached by its text, so values go in as parameters. */
  sql<Row = unknown>(text: string): Database.Statement<unknown[], Row> {
    let statement = this.statements.get(text);
    if (!statement) {
      statement = this.db.prepare(compiledOnce(text));
      this.statements.set(text, statement);
    }
    return statement as Database.Statement<unknown[], Row>;
  }

  /** Single values that need no table. `set` is a write. */
  readonly meta = {
    get: <Value>(key: string): Value | undefined => {
      const row = this.sql<{ value: string }>('SELECT value FROM meta WHERE key = ?').get(key);
      return row && JSON.parse(row.value);
    },
    set: (key: string, value: unknown): void => {
      this.sql('INSERT OR REPLACE INTO meta VALUES (?, ?)').run(key, JSON.stringify(value));
    },
  };

  /** Who the running write is for. */
  get actor(): Actor {
    if (!this.current) throw new Error('This must run inside store.write');
    return this.current;
  }

  get lastSeq(): number {
    return this.sql<{ seq: number }>('SELECT coalesce(max(seq), 0) AS seq FROM events').get()?.seq ?? 0;
  }

  /** Runs a synchronous function in a transaction, and resolves once that is on disk. */
  write<Result>(run: () => Result, actor: Actor = THE_HUB): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.queue.push({ run, actor, resolve, reject }) === 1 && this.opened) this.gather();
    });
  }

  /** A write that nobody waits for. Writes commit in the order of these calls, and one that fails is logged. */
  record(what: string, run: () => unknown, actor?: Actor): void {
    this.log.background(what, this.write(run, actor));
  }

  /** Appends an event to the log and runs its `within` listeners, all in the running write. */
  emit<Type extends EventType>(type: Type, data: Events[Type]): number {
    const { name: actor, via } = this.actor;
    const at = this.clock.now();
    const { task, agent, message } = data as { task?: string | null; agent?: string | null; message?: string | null };
    const { lastInsertRowid } = this.sql(
      'INSERT INTO events (at, type, actor, via, task, agent, message, data) VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
    ).run(at, type, actor, via, task, agent ?? (actor === HUB ? null : actor), message, JSON.stringify(data));
    const event = { seq: Number(lastInsertRowid), at, type, actor, via, data } as HubEvent;
    this.effects.push(() => {
      for (const listener of this.committed.of(type)) this.safely(() => listener(event));
    });
    for (const listener of this.inside.of(type)) listener(event);
    return event.seq;
  }

  /** Listens inside the transaction that raised the event. The listener may write, and may refuse by throwing. */
  within<Type extends EventType>(type: Type | '*', listener: (event: HubEvent<Type>) => void): Cancel {
    return this.inside.add(type, listener as (event: HubEvent) => void);
  }

  /** Listens after the commit: the place for effects and for state kept in memory. `*` hears every event. */
  after<Type extends EventType>(type: Type | '*', listener: (event: HubEvent<Type>) => void): Cancel {
    return this.committed.add(type, listener as (event: HubEvent) => void);
  }

  /** Runs once the running write is on disk, and never if it is undone. */
  afterCommit(effect: () => void): void {
    this.effects.push(effect);
  }

  /** Runs if the running write is undone, latest first: for state in memory that cannot wait for the commit. */
  ifUndone(undo: () => void): void {
    this.undos.push(undo);
  }

  /** Adds a step to the end of every transaction: for rows that the writes of a batch can share. */
  beforeEachCommit(step: () => void): void {
    this.closingSteps.push(step);
  }

  /** Adds a step to the first transaction, which runs when every feature listens and before any caller is served. */
  atOpening(step: () => void): void {
    this.openingSteps.push(step);
  }

  open(): Promise<void> {
    const early = this.queue.splice(0);
    this.opened = true;
    const opening = this.write(() => {
      for (const step of this.openingSteps) step();
    });
    this.queue.push(...early);
    return opening;
  }

  /**
   * From now until `stopping`, `check` may refuse each batch, and the hub's own writes wait for a full disk to have
   * room. A caller is told and can try again, but nobody would repeat the end of a run or of a check.
   */
  serve(stopping: AbortSignal, check: () => void): void {
    this.serving = stopping;
    this.mayWrite = check;
    stopping.addEventListener('abort', () => setImmediate(() => this.flush()));
  }

  close(): void {
    while (this.opened && this.queue.length + this.owed.length > 0) this.flush();
    this.db.close();
  }

  /** A commit costs as much as a dozen small writes, so it waits while each turn of the event loop brings more. */
  private gather(turnsLeft = MAX_GATHERING_TURNS): void {
    const waiting = this.queue.length;
    setImmediate(() => (this.queue.length > waiting && turnsLeft > 0 ? this.gather(turnsLeft - 1) : this.flush()));
  }

  private flush(): void {
    const jobs = [...this.owed.splice(0), ...this.queue.splice(0)];
    if (jobs.length === 0) return;
    let answers: (() => void)[];
    try {
      if (!this.db.open) throw new Refusal('no_hub', 'The hub has stopped. Start it with `team up`.');
      if (!this.serving?.aborted) this.mayWrite();
      const committed = this.disk.beforeBatch();
      this.sql('BEGIN IMMEDIATE').run();
      answers = jobs.map((job) => this.attempt(job));
      for (const step of this.closingSteps) step();
      this.sql('COMMIT').run();
      if (committed) this.effects.push(committed);
    } catch (error) {
      if (this.db.inTransaction) this.sql('ROLLBACK').run();
      this.effects = [];
      this.undo(0);
      answers = jobs.map((job) => () => this.turnDown(job, error));
    }
    this.current = undefined;
    this.undos = [];
    for (const effect of this.effects.splice(0)) this.safely(effect);
    for (const answer of answers) answer();
  }

  private undo(from: number): void {
    for (const undo of this.undos.splice(from).reverse()) this.safely(undo);
  }

  private turnDown(job: Job, error: unknown): void {
    this.safely(() => this.disk.note(error));
    if (job.actor === THE_HUB && isDiskFault(error) && this.serving?.aborted === false) {
      this.owed.push(job);
      this.cancelRetry?.();
      this.cancelRetry = this.clock.after(RETRY_MS, () => this.flush());
    } else job.reject(this.disk.damage ?? asRefusal(error));
  }

  private attempt(job: Job): () => void {
    this.current = job.actor;
    try {
      const result = this.savepoint(job.run);
      return () => job.resolve(result);
    } catch (error) {
      // A full disk makes SQLite undo the whole transaction, and the batch with it.
      if (!this.db.inTransaction) throw error;
      const keep = error instanceof Refusal ? error.options.keep : undefined;
      if (keep) this.safely(() => this.savepoint(keep));
      if (!this.db.inTransaction) throw error;
      return () => this.turnDown(job, error);
    }
  }

  /** Inside a write: runs a part that is undone alone, with its events, if it throws. */
  savepoint<Result>(run: () => Result): Result {
    const effectsBefore = this.effects.length;
    const undosBefore = this.undos.length;
    this.sql('SAVEPOINT job').run();
    try {
      const result = run();
      if (result instanceof Promise) throw new Error('A write must be synchronous');
      return result;
    } catch (error) {
      this.effects.length = effectsBefore;
      if (this.db.inTransaction) this.sql('ROLLBACK TO job').run();
      this.undo(undosBefore);
      throw error;
    } finally {
      if (this.db.inTransaction) this.sql('RELEASE job').run();
    }
  }

  /** Inside a write: runs a part that a refusal undoes alone, and gives that refusal. */
  unlessRefused(run: () => unknown): Refusal | undefined {
    try {
      this.savepoint(run);
      return undefined;
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  }

  private safely(run: () => void): void {
    try {
      run();
    } catch (error) {
      this.log.error('a listener failed', error);
    }
  }
}
