import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { setParams, useParams } from '../app/navigation';
import { useCommand, useQuery } from '../hub';
import { Badge, Button, ErrorNote, Page, Tabs, toast } from '../ui';
import { ContractTab } from './contract-tab';
import { DiagramTab } from './diagram-tab';
import { FieldsTab } from './fields-tab';
import { FilesTab } from './files-tab';
import { useViolations, ViolationsTab } from './violations-tab';

const TABS = {
  fields: FieldsTab,
  contract: ContractTab,
  violations: ViolationsTab,
  diagram: DiagramTab,
  files: FilesTab,
};
const NAMES = Object.keys(TABS) as (keyof typeof TABS)[];

export function StatusView(): ReactNode {
  const { t } = useTranslation();
  const params = useParams();
  const tab = NAMES.find((name) => name === params.tab) ?? 'fields';
  const contract = useQuery('contract.get', {}).data;
  const violations = useViolations().data;
  const reload = useCommand('contract.reload');
  const Content = TABS[tab];

  async function applyFiles(): Promise<void> {
    const changed = (await reload.run({}))?.changed;
    if (changed) toast.ok(changed.length ? t('status.applied', { files: changed.join(', ') }) : t('status.unchanged'));
  }

  const actions = (
    <>
      {contract && contract.state !== 'active' && <Badge tone="warn">{t(`status.state.${contract.state}`)}</Badge>}
      <Button icon={RefreshCw} busy={reload.pending} onClick={applyFiles}>
        {t('status.reload')}
      </Button>
    </>
  );
  return (
    <Page
      title={t('status.title')}
      hint={!!contract?.version && t('status.version', { version: contract.version })}
      actions={actions}
    >
      <ErrorNote error={reload.error} className="mx-4 mt-3" />
      <Tabs
        label={t('status.title')}
        listClassName="px-4"
        value={tab}
        onChange={(next) => setParams({ tab: next })}
        options={NAMES.map((value) => ({
          value,
          label: t(`status.tab.${value}`),
          count: value === 'violations' ? violations?.length : undefined,
        }))}
      >
        <Content />
      </Tabs>
    </Page>
  );
}
