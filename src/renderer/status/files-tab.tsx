import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { SharedVersion } from '../../shared/api/contract';
import { useCommand, useQuery } from '../hub';
import { Badge, Button, Card, ErrorNote, formatCount, Section, Sheet, Table, Time } from '../ui';

function VersionSheet({ name, version, onClose }: { name: string; version: number; onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const { data, error } = useQuery('shared.get', { name, version });
  const restore = useCommand('shared.restore');
  const footer = (
    <Button
      variant="primary"
      busy={restore.pending}
      onClick={async () => (await restore.run({ name, version })) && onClose()}
    >
      {t('status.restore')}
    </Button>
  );
  return (
    <Sheet wide title={`${name} · ${t('status.fileVersion')} ${version}`} footer={footer} onClose={onClose}>
      <ErrorNote error={error ?? restore.error} />
      <pre className="text-xs whitespace-pre-wrap wrap-anywhere">{data?.text}</pre>
    </Sheet>
  );
}

function Versions({ name }: { name: string }): ReactNode {
  const { t } = useTranslation();
  const { data, error } = useQuery('shared.versions', { name });
  const [shown, setShown] = useState<number>();
  const stateOf = ({ bytes, problem }: SharedVersion): ReactNode =>
    bytes === null ? (
      <Badge tone="warn">{t('status.deleted')}</Badge>
    ) : (
      <span className={problem ? 'text-danger' : 'text-muted'}>{problem ?? `${formatCount(bytes)} B`}</span>
    );
  return (
    <Section title={name}>
      <ErrorNote error={error} />
      {data?.length === 0 && (
        <Card className="px-4 py-5 text-center text-faint">{t('status.unpublished', { name })}</Card>
      )}
      {!!data?.length && (
        <Card className="max-h-72 overflow-y-auto">
          <Table
            label={name}
            rows={data}
            rowKey={({ version }) => version}
            columns={[
              { header: t('status.fileVersion'), cell: ({ version }) => version, className: 'w-24' },
              { header: t('status.time'), cell: ({ at }) => <Time at={at} seconds />, className: 'w-44' },
              { header: t('status.content'), cell: stateOf },
              {
                header: t('status.show'),
                hideHeader: true,
                numeric: true,
                cell: ({ version, bytes }) =>
                  bytes !== null && (
                    <Button size="sm" onClick={() => setShown(version)}>
                      {t('status.show')}
                    </Button>
                  ),
              },
            ]}
          />
        </Card>
      )}
      {shown && <VersionSheet name={name} version={shown} onClose={() => setShown(undefined)} />}
    </Section>
  );
}

export function FilesTab(): ReactNode {
  const files = useQuery('contract.get', {}).data?.files ?? [];
  return (
    <div className="flex max-w-4xl flex-col gap-5 p-4">
      {files.map((name) => (
        <Versions key={name} name={name} />
      ))}
    </div>
  );
}
