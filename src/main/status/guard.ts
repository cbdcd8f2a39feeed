import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { RoleRules } from '../../shared/contract';
import type { ToolCall } from '../../shared/tool-call';
import type { Core } from '../core/core';
import { explain } from '../core/violation';
import type { Locks } from '../locks';
import { holdsIn } from './contract/conditions';
import type { ContractInForce } from './contract/in-force';
import { missingMarker, type Standing, sharedPath, toolDenial } from './contract/tools';
import type { StatusDocument } from './document';
import { type Denial, recordLater } from './violations';

/** Holds what agents do to files and shells against the contract in force. */
export class Guard {
  constructor(
    private readonly core: Core,
    private readonly locks: Locks,
    private readonly document: StatusDocument,
    private readonly contract: ContractInForce,
  ) {}

  readonly holds = (condition: string): boolean => holdsIn(this.document.read().fields, condition);

  standingOf(rules: RoleRules): Standing {
    return { contract: this.contract.current, rules, holds: this.holds };
  }

  checkTool(agent: string, call: ToolCall): string | undefined {
    const standing = this.standingOf(this.contract.rulesOfAgent(agent));
    const denial =
      toolDenial(standing, call, (path) => this.locate(path, call.cwd)) ?? this.strayPublication(standing.rules, call);
    if (denial) recordLater(this.core, agent, denial);
    return denial && explain(denial);
  }

  missingDeliverables(agent: string, paths: readonly string[]): string[] {
    const rules = this.contract.rulesOfAgent(agent);
    if (rules.deliverables.length === 0) return [];
    return paths.flatMap((given) => {
      const [file, path] = [resolve(this.core.project.root, given), this.locate(given)];
      const text = (): string | undefined =>
        statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, 'utf8') : undefined;
      const marker = missingMarker(rules, path, text);
      return marker === undefined ? [] : [`${path} lacks "${marker}"`];
    });
  }

  /** A worktree has a .team/shared of its own, where nobody else would see the file. */
  private strayPublication({ publishes }: RoleRules, { kind, paths }: ToolCall): Denial | undefined {
    const { root, sharedDir } = this.core.project;
    const isStray = (name: string, path: string): boolean =>
      this.locate(path) === sharedPath(name) && resolve(root, path) !== join(sharedDir, name);
    const name = kind === 'edit' ? publishes.find((one) => paths.some((path) => isStray(one, path))) : undefined;
    if (name === undefined) return undefined;
    return {
      kind: 'edit',
      detail: `The team would not see ${name} in your worktree.`,
      allowed: `Publish it with: team shared put ${name} --text …`,
    };
  }

  private locate(path: string, cwd = this.core.project.root): string {
    return this.locks.inProject(path, cwd) ?? resolve(cwd, path);
  }
}
