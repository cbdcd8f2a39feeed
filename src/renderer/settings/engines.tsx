import { RefreshCw, Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Diagnosis, EngineReport } from '../../shared/api/doctor';
import { CopyButton } from '../agents/copy-button';
import { useCommand, useQuery } from '../hub';
import { hubWords } from '../i18n/hub-words';
import { AgentName, Badge, Button, Card, ErrorNote, Loading, Markdown, Notice, Section } from '../ui';

const TONES = { fail: 'danger', warn: 'warn', ok: 'ok' } as const;
/** The worst first. */
const LEVELS = Object.keys(TONES);

function Engine({ report }: { report: EngineReport }): ReactNode {
  const { t } = useTranslation();
  const { label, cli, enforces, provesDelivery, agents } = report;
  const denied = enforces.flatMap((kind) => (kind === 'other' ? [] : t(`settings.engines.tool.${kind}`)));
  const absent = agents.length > 0 ? 'danger' : 'neutral';
  return (
    <li className="flex flex-col gap-1 px-4 py-2.5">
      <div className="flex items-start gap-2">
        <span className="font-medium">{hubWords(label)}</span>
        {cli && (
          <Badge className="mt-px" tone={cli.path ? 'ok' : absent}>
            {cli.version ?? t('settings.engines.missing')}
          </Badge>
        )}
        <span className="flex flex-1 flex-wrap justify-end gap-x-3 pl-6 text-xs leading-5">
          {agents.map((name) => (
            <AgentName key={name} name={name} />
          ))}
        </span>
      </div>
      <p className="text-xs text-faint">
        {t(provesDelivery ? 'settings.engines.proves' : 'settings.engines.acknowledges')}
        {denied.length > 0 ? t('settings.engines.denies', { tools: denied }) : t('settings.engines.deniesNothing')}
      </p>
      {cli && (
        <div className="flex items-center gap-1 text-muted">
          <code className="text-xs wrap-anywhere">{cli.path ?? cli.install}</code>
          {!cli.path && <CopyButton text={cli.install} />}
        </div>
      )}
    </li>
  );
}

/** What `team doctor` finds. */
export function Engines(): ReactNode {
  const { t } = useTranslation();
  const first = useQuery('doctor.check', {});
  const again = useCommand('doctor.check');
  const [later, setLater] = useState<Diagnosis>();
  const diagnosis = later ?? first.data;
  const error = again.error ?? first.error;
  if (!diagnosis) return <Loading error={error} label={t('settings.engines.looking')} />;

  const check = async (live: boolean): Promise<void> => setLater(await again.run({ live }));
  const findings = diagnosis.findings
    .filter(({ level }) => later || level !== 'ok')
    .sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
  const actions = (
    <>
      <Button icon={RefreshCw} busy={again.pending} onClick={() => check(false)}>
        {t('agents.lookAgain')}
      </Button>
      <Button icon={Send} busy={again.pending} title={t('settings.engines.liveHint')} onClick={() => check(true)}>
        {t('settings.engines.live')}
      </Button>
    </>
  );
  return (
    <Section title={t('settings.page.engines')} hint={t('settings.engines.hint')} actions={actions}>
      <ErrorNote error={error} />
      {findings.map(({ about, level, text, fix }) => (
        <Notice key={about + text} tone={TONES[level]}>
          <Markdown text={`**${about}** · ${hubWords(text)} ${hubWords(fix ?? '')}`} />
        </Notice>
      ))}
      <Card>
        <ul className="divide-y">
          {diagnosis.engines.map((report) => (
            <Engine key={report.engine} report={report} />
          ))}
        </ul>
      </Card>
    </Section>
  );
}
