import { hash } from 'node:crypto';
import { z } from 'zod';
import { api, type CommandName, type Input, type Output, type Parsed } from '../../shared/api';
import { type CommandSpec, ignoresCase } from '../../shared/api/define';
import { HUMAN, sameName } from '../../shared/names';
import { messageOf, Refusal } from '../../shared/refusal';
import type { Config } from '../config/config';
import type { Store } from '../store/store';
import type { Caller } from './identity';
import type { Log } from './log';
import { envelope, validate } from './validate';

export interface Call<Result = unknown> {
  caller: Caller;
  /** The caller's working directory, where it has one. Relative paths start there, or else at the project's root. */
  cwd?: string;
  /** Aborts when the caller hangs up. */
  signal?: AbortSignal;
  /** Set by `team`: prints a piece of output now, for `--follow`. */
  stream?: (piece: Result) => void;
}

type Read<Name extends CommandName> = (
  input: Parsed<Name>,
  call: Call<Output<Name>>,
) => Output<Name> | Promise<Output<Name>>;

export interface Write<Name extends CommandName, Prepared = undefined> {
  /** Slow looking or waiting that comes first. It changes nothing that matters, and a repeated id skips it. */
  before?(input: Parsed<Name>, call: Call<Output<Name>>): Prepared | Promise<Prepared>;
  /** The transaction. A throw rolls all of it back. */
  run(input: Parsed<Name>, call: Call<Output<Name>>, prepared: Prepared): Output<Name>;
  /** Waiting that follows the commit, such as `--wait`. A repeated id runs it again, on the first result. */
  after?(output: Output<Name>, input: Parsed<Name>, call: Call<Output<Name>>): Output<Name> | Promise<Output<Name>>;
  /** Marks a result that only `after` settles. An id then stands for what `after` gives, and for nothing until then. */
  unsettled?(output: Output<Name>, input: Parsed<Name>): boolean;
}

type Hold = (name: string) => Promise<unknown> | undefined;
type Fields = Record<string, unknown>;
interface Handler {
  before?(input: Fields, call: Call): unknown;
  run(input: Fields, call: Call, prepared?: unknown): unknown;
  after?(output: unknown, input: Fields, call: Call): unknown;
  unsettled?(output: unknown, input: Fields): boolean;
}

/** What is worked out from a command's declaration at its first call. */
interface Form {
  schema: z.ZodObject;
  caseless: readonly string[];
}

/** What a command id stands for. `remember` is a write. */
interface Repeat {
  recall(): { output: unknown } | undefined;
  remember(output: unknown): void;
}

/** Whatever answers commands: a project's hub, or the lobby. */
export interface Dispatcher {
  dispatch(name: string, input: unknown, call: Call): Promise<unknown>;
}

export const specs: Readonly<Record<string, CommandSpec>> = api;

/** The one path that every command takes: who is calling, is the input right, then the handler. */
export class Commands implements Dispatcher {
  private readonly handlers = new Map<string, Handler>();
  private readonly holds: Hold[] = [];
  private readonly forms = new Map<string, Form>();

  constructor(
    private readonly store: Store,
    private readonly config: Config,
    private readonly log: Log,
  ) {}

  read<Name extends CommandName>(name: Name, run: Read<Name>): void {
    this.handlers.set(name, { run } as Handler);
  }

  write<Name extends CommandName, Prepared = undefined>(
    name: Name,
    handler: Write<Name, Prepared> | Write<Name>['run'],
  ): void {
    this.handlers.set(name, (typeof handler === 'function' ? { run: handler } : handler) as Handler);
  }

  /** Keeps a write's answer back until an effect has caught up, such as the snapshot that must precede any edit. */
  beforeAnswer(hold: Hold): void {
    this.holds.push(hold);
  }

  call<Name extends CommandName>(
    name: Name,
    input: Input<Name> & { id?: string; from?: string },
    call: Call,
  ): Promise<Output<Name>> {
    return this.dispatch(name, input, call) as Promise<Output<Name>>;
  }

  dispatch(name: string, input: unknown, call: Call): Promise<unknown> {
    return this.handle(name, input, call).catch((error: unknown) => {
      if (error instanceof Refusal) throw error;
      this.log.error(name, error);
      this.store.disk.note(error);
      if (this.store.disk.damage) throw this.store.disk.damage;
      throw new Refusal('internal', `${name} failed: ${messageOf(error)}. The details are in ${this.log.path}.`);
    });
  }

  private async handle(name: string, raw: unknown, origin: Call): Promise<unknown> {
    const handler = this.handlers.get(name);
    const spec = specs[name];
    if (!handler || !spec) throw new Refusal('not_found', `There is no command ${name}. \`team --help\` lists them.`);
    const { schema, caseless } = this.forms.get(name) ?? this.addForm(name, spec);
    const { id, from, ...input } = validate(name, schema, raw) as Fields & {
      id?: string;
      from?: string;
    };
    const call = from === undefined ? origin : { ...origin, caller: this.actAs(origin.caller, from) };
    const { caller } = call;
    if (spec.callers === 'person' && caller.kind !== 'person') {
      throw new Refusal('forbidden', `Only the person may do this (${name}). Ask them with a message to ${HUMAN}.`);
    }
    if (spec.kind !== 'write') return handler.run(input, call);
    if (caller.kind === 'process') throw new Refusal('forbidden', `${caller.name} is no agent, and may only read.`);

    const repeat = id === undefined ? undefined : this.repeatOf(name, input, caseless, caller, id);
    const prepared = handler.before && !repeat?.recall() ? await handler.before(input, call) : undefined;
    const output = await this.store.write(() => {
      const earlier = repeat?.recall();
      if (earlier) return earlier.output;
      const result = handler.run(input, call, prepared);
      if (!handler.unsettled?.(result, input)) repeat?.remember(result);
      return result;
    }, caller);
    const answer = handler.after ? await handler.after(output, input, call) : output;
    if (repeat && handler.unsettled?.(output, input)) await this.store.write(() => repeat.remember(answer), caller);
    for (const hold of this.holds) {
      const held = hold(name);
      if (held) await held;
    }
    return answer;
  }

  private addForm(name: string, { input }: CommandSpec): Form {
    const caseless = Object.entries(input).flatMap(([key, schema]) => (ignoresCase(schema) ? key : []));
    const form = { schema: z.strictObject({ ...input, ...envelope }), caseless };
    this.forms.set(name, form);
    return form;
  }

  private actAs(caller: Caller, from: string): Caller {
    if (sameName(from, caller.name)) return caller;
    if (caller.kind !== 'person')
      throw new Refusal('forbidden', `You are ${caller.name}. Only the person may act as ${from}.`);
    return { kind: 'agent', name: this.config.agent(from).name, via: HUMAN };
  }

  /** How long a caller is willing to wait is no part of what it asked for. */
  private repeatOf(
    name: string,
    { wait: _wait, timeout: _timeout, ...input }: Fields,
    caseless: Form['caseless'],
    caller: Caller,
    id: string,
  ): Repeat {
    const folded = Object.entries(input).map(([key, value]) =>
      caseless.includes(key) ? [key, String(value).toLowerCase()] : [key, value],
    );
    const digest = hash('sha1', JSON.stringify([name, folded]), 'base64');
    return {
      recall: (): { output: unknown } | undefined => {
        const row = this.store
          .sql<{ digest: string; output: string }>(
            'SELECT digest, output FROM command_results WHERE caller = ? AND key = ?',
          )
          .get(caller.name, id);
        if (row && row.digest !== digest) {
          throw new Refusal(
            'conflict',
            `The id "${id}" was already used with other input. Use a new id for a new request.`,
          );
        }
        return row && { output: JSON.parse(row.output) };
      },
      remember: (output: unknown): void => {
        this.store
          .sql('INSERT OR IGNORE INTO command_results VALUES (?, ?, ?, ?)')
          .run(caller.name, id, digest, JSON.stringify(output ?? null));
      },
    };
  }
}
