import type { Contract, RoleRules } from '../../../shared/contract';
import { contains, parsePath } from '../field-path';
import { describeField } from './fields';
import { ownedBy } from './roles';

/** A role's part of the contract, as its agents are told it: the prose, and the rules that they could not guess. */
export function promptFor(contract: Contract, rules: RoleRules): string {
  const fields = Object.entries(contract.fields)
    .filter(([path]) => ownedBy(rules).some((part) => contains(part, parsePath(path))))
    .map(([path, rule]) => `${path} (${describeField(rule)})`);
  const lines: [string, readonly string[] | undefined][] = [
    ['Status fields you may write', rules.write],
    ['Declared', fields],
    ['Edit only', rules.edit],
    ['Never edit', rules.never_edit],
    ['Read only', rules.read],
    ['Never read', rules.never_read],
    ['Publish in .team/shared', rules.publishes],
    ['Never run', rules.never_run],
    ['Run only', rules.commands],
    ['Denied', [...(rules.shell ? [] : ['the shell']), ...(rules.network ? [] : ['the network'])]],
    [
      'Conditional',
      rules.only_while.map(({ when, ...grants }) => `${Object.values(grants).flat().join(' ')} only while ${when}`),
    ],
    ['Required', rules.deliverables.map(({ files, contains }) => `"${contains}" in ${files.join(' ')}`)],
  ];
  const summary = lines.flatMap(([label, items]) => (items?.length ? [`${label}: ${items.join(', ')}.`] : []));
  return [rules.prose, ...summary].filter(Boolean).join('\n');
}
