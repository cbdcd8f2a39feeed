import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { RoleRules } from '../../shared/contract';
import type { ToolCall } from '../../shared/tool-call';
import type { Core } from '../core/core';
import type { Locks } from '../locks';
import { holdsIn } from './contract/conditions';
import type { ContractInForce } from './contract/in-force';
import { missingMarker, type Standing, toolDenial } from './contract/tools';
import type { StatusDocument } from './document';
import { explain, recordLater } from './violations';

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
    const denial = toolDenial(this.standingOf(this.contract.rulesOfAgent(agent)), call, (path) => this.locate(path));
    if (denial) recordLater(this.core, agent, denial);
    return denial && explain(denial);
  }

  missingDeliverables(agent: string, paths: readonly string[]): string[] {
    const rules = this.contract.rulesOfAgent(agent);
    if (rules.deliverables.length === 0) return [];
    return paths.flatMap((given) => {
      const [file, path] = [resolve(this.core.project.root, given), this.locate(given)];
      const text = () => (statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, 'utf8') : undefined);
      const marker = missingMarker(rules, path, text);
      return marker === undefined ? [] : [`${path} lacks "${marker}"`];
    });
  }

  private locate(path: string): string {
    return this.locks.inProject(path) ?? resolve(this.core.project.root, path);
  }
}
