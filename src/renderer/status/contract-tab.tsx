import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { CAUSES, type Trigger } from '../../shared/contract';
import { useQuery } from '../hub';
import { Card, Loading, Markdown, Notice, Section, Table } from '../ui';
import { RoleCard } from './role-card';

function Lines({ lines }: { lines: (string | false | undefined)[] }): ReactNode {
  return lines.map(
    (line) =>
      line && (
        <div key={line} className="font-mono text-xs wrap-anywhere">
          {line}
        </div>
      ),
  );
}

function Triggers({ triggers }: { triggers: Trigger[] }): ReactNode {
  const { t } = useTranslation();
  const causesOf = (trigger: Trigger): (string | undefined)[] => [
    ...CAUSES.map((cause) => trigger[cause] && t(`status.cause.${cause}`, { name: trigger[cause] })),
    trigger.when,
  ];
  const effectsOf = ({ set = {}, run, wake }: Trigger): (string | false | undefined)[] => [
    ...Object.entries(set).map(([path, value]) => `${path} = ${JSON.stringify(value)}`),
    run && t('status.runChecks'),
    wake.length > 0 && t('status.wake', { roles: wake.join(', ') }),
  ];
  return (
    <Card className="overflow-clip">
      <Table
        label={t('status.triggers')}
        rows={triggers}
        rowKey={({ name }) => name}
        columns={[
          { header: t('status.name'), cell: ({ name }) => <span className="font-medium">{name}</span> },
          { header: t('status.when'), cell: (one) => <Lines lines={causesOf(one)} />, className: 'w-1/3' },
          {
            header: t('status.effect'),
            className: 'w-1/2',
            cell: (one) => (
              <>
                <Lines lines={effectsOf(one)} />
                <p className="text-xs text-muted">{one.say ?? one.log}</p>
              </>
            ),
          },
        ]}
      />
    </Card>
  );
}

export function ContractTab(): ReactNode {
  const { t } = useTranslation();
  const { data, error } = useQuery('contract.get', {});
  if (!data) return <Loading error={error} />;
  return (
    <div className="flex flex-col gap-5 p-4">
      {!data.text && <Notice>{t('status.noContract')}</Notice>}
      <Section title={t('status.roles')} hint={t('status.rolesHint')}>
        <div className="grid grid-cols-[repeat(auto-fill,minmax(30rem,1fr))] gap-3">
          {data.roles.map((role) => (
            <RoleCard key={role.role} role={role} />
          ))}
        </div>
      </Section>
      {data.triggers.length > 0 && (
        <Section title={t('status.triggers')}>
          <Triggers triggers={data.triggers} />
        </Section>
      )}
      {data.text && (
        <details>
          <summary className="font-semibold">contract.md</summary>
          <Markdown text={data.text} className="mt-2 max-w-4xl" />
        </details>
      )}
    </div>
  );
}
