import { ShieldCheck, ShieldOff } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { ContractView } from '../../shared/api/contract';
import type { ToolCall } from '../../shared/tool-call';
import { useAgent } from '../agents/use-agent';
import { AgentName, Badge, Card, Tooltip } from '../ui';

type Role = ContractView['roles'][number];

const LISTS = [
  'write',
  'see',
  'edit',
  'never_edit',
  'read',
  'never_read',
  'publishes',
  'commands',
  'never_run',
] as const;

/** Here an empty list allows nothing, while an absent one sets no bounds. */
const ALLOWING = ['write', 'see', 'edit', 'read', 'commands'];

/** The kinds of tool call on which the contract sets this role some bound. */
function boundKinds(role: Role): ToolCall['kind'][] {
  const granted = (key: 'edit' | 'content' | 'commands'): boolean => role.only_while.some((one) => one[key].length > 0);
  const bounds = {
    edit: role.edit || role.never_edit.length || role.deliverables.length || granted('edit') || granted('content'),
    read: role.read || role.see || role.never_read.length,
    shell: !role.shell || role.commands || role.never_run.length || granted('commands'),
    network: !role.network,
  };
  return (['edit', 'read', 'shell', 'network'] as const).filter((kind) => bounds[kind]);
}

function Enforcement({ role, name, engine }: { role: Role; name: string; engine: string }): ReactNode {
  const { t } = useTranslation();
  const enforced = ['status', ...(useAgent(name)?.enforces ?? [])];
  return (
    <li aria-label={name} className="flex flex-wrap items-center gap-1.5">
      <div className="flex w-full items-center gap-1.5">
        <AgentName name={name} />
        <span className="text-xs text-faint">{engine}</span>
      </div>
      {['status', ...boundKinds(role)].map((kind) => {
        const level = enforced.includes(kind) ? 'enforced' : 'asked';
        return (
          <Tooltip key={kind} content={t(`status.${level}Hint`)}>
            <Badge tone={level === 'asked' ? 'warn' : 'ok'} icon={level === 'asked' ? ShieldOff : ShieldCheck}>
              {t(`status.${level}`, { kind: t(`status.kind.${kind}`) })}
            </Badge>
          </Tooltip>
        );
      })}
    </li>
  );
}

/** One role's rules, and how far the engine of each of its agents lets the hub hold it to them. */
export function RoleCard({ role }: { role: Role }): ReactNode {
  const { t } = useTranslation();
  const rules: [string, readonly string[] | undefined][] = [
    ...LISTS.map((key): [string, string[] | undefined] => [
      key,
      role[key]?.length === 0 && ALLOWING.includes(key) ? [t('status.nothing')] : role[key],
    ]),
    ['denied', (['shell', 'network'] as const).filter((kind) => !role[kind]).map((kind) => t(`status.kind.${kind}`))],
    ['only_while', role.only_while.map(({ when, ...grants }) => `${when}: ${Object.values(grants).flat().join(', ')}`)],
    ['deliverables', role.deliverables.map(({ files, contains }) => `${contains}: ${files.join(', ')}`)],
  ];
  return (
    <Card role="group" aria-label={role.role} className="flex flex-col">
      <h3 className="px-3 pt-2.5 font-semibold">{role.role}</h3>
      <dl className="grid flex-1 grid-cols-[7rem_1fr] content-start gap-x-3 gap-y-1.5 p-3 text-xs">
        {rules.map(
          ([key, items]) =>
            !!items?.length && (
              <Fragment key={key}>
                <dt className="text-muted">{t(`status.rule.${key}`)}</dt>
                <dd className="flex flex-wrap gap-x-[1ch] font-mono wrap-anywhere">
                  {items.map((item, index) => (
                    <span key={index}>{index < items.length - 1 ? `${item}, ` : item}</span>
                  ))}
                </dd>
              </Fragment>
            ),
        )}
      </dl>
      <ul className="flex flex-col gap-2 border-t px-3 py-2">
        {role.agents.map((agent) => (
          <Enforcement key={agent.name} role={role} {...agent} />
        ))}
        {role.agents.length === 0 && <li className="text-xs text-warn">{t('status.noAgent')}</li>}
      </ul>
    </Card>
  );
}
