import { type FormEvent, type ReactNode, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Input as CommandInput } from '../../shared/api';
import type { LobbyView, Proposal, TemplateCard } from '../../shared/api/lobby';
import type { EngineName } from '../../shared/config/agents';
import { currentLanguage } from '../i18n/language';
import { AgentName, Badge, Button, Card, Field, Input, Notice, Section, Select, useAgentNames } from '../ui';

interface TemplateChoiceProps {
  template: TemplateCard;
  checked: boolean;
  suggested: boolean;
  onChoose(): void;
}

function TemplateChoice({ template, checked, suggested, onChoose }: TemplateChoiceProps): ReactNode {
  const { t } = useTranslation();
  return (
    <label className="flex cursor-pointer flex-col gap-1 rounded-lg border bg-raised p-3 hover:border-line-strong has-checked:border-accent has-checked:ring-1 has-checked:ring-accent">
      <span className="flex items-center gap-2 font-semibold">
        <input type="radio" name="template" className="accent-accent-solid" checked={checked} onChange={onChoose} />
        <span className="flex-1">{template.title[currentLanguage()]}</span>
        {suggested && <Badge tone="accent">{t('welcome.setup.suggested')}</Badge>}
      </span>
      <span className="text-xs text-muted">{template.summary[currentLanguage()]}</span>
    </label>
  );
}

interface TeamFormProps {
  proposal: Proposal;
  clis: LobbyView['clis'];
  busy: boolean;
  onStart(choices: Omit<CommandInput<'lobby.init'>, 'path'>): void;
}

/** The first team, filled in from what the repository and the machine hold. */
export function TeamForm({ proposal, clis, busy, onStart }: TeamFormProps): ReactNode {
  const { t } = useTranslation();
  const [template, setTemplate] = useState(proposal.template);
  const [engines, setEngines] = useState<Record<string, EngineName>>({});
  const [run, setRun] = useState(proposal.check?.run ?? '');
  const [coverage, setCoverage] = useState(proposal.check?.coverage ?? '');
  const agents = proposal.templates.find(({ name }) => name === template)?.agents;
  const hasPaths = agents?.some(({ paths }) => paths.length > 0);
  useEffect(() => useAgentNames.setState(agents?.map(({ name }) => name) ?? [], true), [agents]);

  const options = [
    ...clis.map(({ engine, label, found }) => ({
      value: engine,
      label: found ? label : t('welcome.setup.notInstalled', { engine: label }),
    })),
    { value: 'manual' as const, label: t('welcome.setup.manual') },
  ];
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    const check = run.trim() ? { run, coverage: coverage.trim() || undefined } : null;
    onStart({ template, language: currentLanguage(), engines, check });
  };

  return (
    <form className="flex flex-col gap-4" onSubmit={submit}>
      <div role="radiogroup" aria-label={t('welcome.setup.template')} className="grid grid-cols-2 gap-3 md:grid-cols-4">
        {proposal.templates.map((each) => (
          <TemplateChoice
            key={each.name}
            template={each}
            checked={each.name === template}
            suggested={each.name === proposal.template}
            onChoose={() => setTemplate(each.name)}
          />
        ))}
      </div>
      <Section
        title={t('welcome.setup.agents')}
        hint={t(hasPaths ? 'welcome.setup.agentsHint' : 'welcome.setup.agentsLater')}
      >
        {!clis.some(({ found }) => found) && <Notice tone="warn">{t('welcome.setup.noCli')}</Notice>}
        <Card className="divide-y">
          {agents?.map(({ name, role, engine, paths }) => (
            <div key={name} className="flex h-10 items-center gap-3 pr-1.5 pl-3">
              <AgentName name={name} className="w-28 shrink-0" />
              <span className="w-24 shrink-0 text-muted">{role !== name && role}</span>
              <span className="flex-1 truncate font-mono text-xs text-faint" title={paths.join('\n')}>
                {paths.join(', ')}
              </span>
              <Select
                aria-label={t('welcome.setup.engineOf', { name })}
                className="w-56 shrink-0"
                options={options}
                value={engines[name] ?? engine}
                onChange={(value) => setEngines({ ...engines, [name]: value })}
              />
            </div>
          ))}
        </Card>
      </Section>
      <Section title={t('welcome.setup.check')} hint={t('welcome.setup.checkHint')}>
        <div className="grid grid-cols-[2fr_1fr] gap-3">
          <Field label={t('welcome.setup.test')} hint={run.trim() ? undefined : t('welcome.setup.noTest')}>
            <Input className="font-mono" value={run} onChange={(event) => setRun(event.target.value)} />
          </Field>
          <Field label={t('welcome.setup.coverage')}>
            <Input className="font-mono" value={coverage} onChange={(event) => setCoverage(event.target.value)} />
          </Field>
        </div>
      </Section>
      <div className="flex items-center justify-end gap-4">
        <span className="text-faint">{t('welcome.setup.writes')}</span>
        <Button type="submit" variant="primary" size="lg" busy={busy}>
          {t('welcome.setup.start')}
        </Button>
      </div>
    </form>
  );
}
