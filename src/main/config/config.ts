import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { type AgentConfig, type TeamConfig, teamSchema } from '../../shared/config/team';
import { MAX_SETTINGS_BYTES } from '../../shared/limits';
import { Refusal } from '../../shared/refusal';
import { noteKeys } from '../core/log';
import type { Project } from '../core/project';
import { readText } from '../core/read-text';
import { writeWhole } from '../core/write-whole';
import type { Store } from '../store/store';
import { type Change, editYaml } from './edit-yaml';
import { parseYaml } from './parse-yaml';
import { trust, untrustedIn } from './trust';

export interface TeamFile {
  text: string;
  config: TeamConfig;
}

/** A section whose lines are all commented out is as good as absent. */
const withoutEmptyKeys = (value: unknown): unknown =>
  value && typeof value === 'object'
    ? Object.fromEntries(Object.entries(value).filter(([, setting]) => setting !== null))
    : value;

export function parseTeamFile(text: string): TeamFile {
  const config = parseYaml('team.yaml', text, z.preprocess(withoutEmptyKeys, teamSchema));
  for (const { env, mcp = {} } of Object.values(config.agents)) {
    noteKeys(env);
    for (const server of Object.values(mcp)) noteKeys('url' in server ? server.headers : server.env);
  }
  return { text, config };
}

/** The settings in force. The file on disk replaces them only on the person's word: a start, a reload or a form. */
export class Config {
  readonly path: string;
  private file!: TeamFile;
  private byName = new Map<string, AgentConfig>();
  private waitingForTrust: string[] = [];

  constructor(
    private readonly project: Project,
    private readonly store: Store,
    trustNow: boolean,
  ) {
    this.path = join(project.teamDir, 'team.yaml');
    const file = this.read();
    if (trustNow) trust(project, file.config);
    this.adopt(file);
    store.atOpening(() => store.meta.set('team.yaml', file.text));
  }

  get current(): TeamConfig {
    return this.file.config;
  }

  get text(): string {
    return this.file.text;
  }

  get agents(): AgentConfig[] {
    return [...this.byName.values()];
  }

  get coordinator(): string {
    return this.agent(this.current.coordinator ?? Object.keys(this.current.agents)[0] ?? '').name;
  }

  get untrusted(): string[] {
    return this.waitingForTrust;
  }

  findAgent(name: string): AgentConfig | undefined {
    return this.byName.get(name.toLowerCase());
  }

  /** The agent of that name, in any letter case. */
  agent(name: string): AgentConfig {
    const agent = this.findAgent(name);
    if (agent) return agent;
    throw new Refusal(
      'not_found',
      `There is no agent "${name}". The agents are ${this.agents.map((a) => a.name).join(', ')}.`,
    );
  }

  /** Call before starting any program on the project's behalf. */
  requireTrust(): void {
    if (this.untrusted.length === 0) return;
    // Agents and the board get this message, so it names the settings without their values.
    const names = this.untrusted.map((line) => line.split(': ')[0]);
    throw new Refusal(
      'untrusted',
      `team.yaml holds commands that you have not trusted: ${names.join(', ')}. Read them, then run \`team trust\`.`,
    );
  }

  /** Reads and checks the file on disk. Where `git clean` or a branch switch took it, the last accepted one stands in. */
  read(): TeamFile {
    const text = readText(this.path, MAX_SETTINGS_BYTES) ?? this.store.meta.get<string>('team.yaml');
    if (text === undefined)
      throw new Refusal('not_found', 'This project has no .team/team.yaml. Run `team init` first.');
    return parseTeamFile(text);
  }

  /** What a file would run that is not trusted yet. */
  untrustedIn(file: TeamFile): string[] {
    return untrustedIn(this.project, file.config);
  }

  /** A write, on the person's word: puts the file in force from the commit on, and by default trusts its commands. */
  apply(file: TeamFile, trusted = true): void {
    this.store.meta.set('team.yaml', file.text);
    this.store.afterCommit(() => {
      if (trusted) trust(this.project, file.config);
      this.adopt(file);
    });
    this.store.emit('config.changed', { trusted });
  }

  /** A write, on the person's word: changes settings in the file, keeping its comments, and puts it in force. */
  edit(changes: readonly Change[]): TeamFile {
    return this.replace(editYaml(this.text, changes));
  }

  /** A write, on the person's word: saves this text as the file, and puts it in force. */
  replace(text: string): TeamFile {
    if (this.read().text !== this.text) {
      throw new Refusal(
        'conflict',
        'team.yaml was changed on disk. Apply that with `team reload`, or undo it with `team config restore`.',
      );
    }
    const file = parseTeamFile(text);
    this.apply(file, this.untrusted.length === 0);
    this.save(file.text);
    return file;
  }

  save(text: string): void {
    mkdirSync(this.project.teamDir, { recursive: true });
    writeWhole(existsSync(this.path) ? realpathSync(this.path) : this.path, text, { flush: true });
  }

  private adopt(file: TeamFile): void {
    this.file = file;
    this.byName = new Map(
      Object.entries(file.config.agents).map(([name, agent]) => [name.toLowerCase(), { ...agent, name }]),
    );
    this.waitingForTrust = this.untrustedIn(file);
  }
}
