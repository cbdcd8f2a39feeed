import { clsx } from 'clsx';
import { FileWarning, GitBranchPlus, type LucideIcon, ShieldQuestionMark } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Inspection } from '../../shared/api/lobby';
import { inert } from '../../shared/text';
import { Button, Card, ErrorNote } from '../ui';

const CODE = 'rounded-md border bg-sunken py-2 font-mono text-xs leading-5';

interface PromptProps {
  icon: LucideIcon;
  /** The branch of the strings that has its title and hint. */
  name: string;
  buttons: ReactNode;
  children?: ReactNode;
}

function Prompt({ icon: Icon, name, buttons, children }: PromptProps): ReactNode {
  const { t } = useTranslation();
  return (
    <Card className="flex gap-4 p-5">
      <Icon className="size-6 text-faint" strokeWidth={1.5} />
      <div className="flex min-w-0 flex-1 flex-col gap-3">
        <div>
          <h2 className="text-base font-semibold">{t(`welcome.${name}.title`)}</h2>
          <p className="text-muted">{t(`welcome.${name}.hint`)}</p>
        </div>
        {children}
        <div className="flex gap-2">{buttons}</div>
      </div>
    </Card>
  );
}

export function PlainPrompt({ busy, onInit }: { busy: boolean; onInit(): void }): ReactNode {
  const { t } = useTranslation();
  const button = (
    <Button variant="primary" size="lg" busy={busy} onClick={onInit}>
      {t('welcome.plain.init')}
    </Button>
  );
  return <Prompt icon={GitBranchPlus} name="plain" buttons={button} />;
}

interface MistakeProps {
  mistake: Extract<Inspection, { state: 'mistaken' }>;
  busy: boolean;
  onCheck(): void;
}

export function MistakePrompt({ mistake, busy, onCheck }: MistakeProps): ReactNode {
  const { t } = useTranslation();
  const button = (
    <Button variant="primary" size="lg" busy={busy} onClick={onCheck}>
      {t('welcome.mistake.again')}
    </Button>
  );
  return (
    <Prompt icon={FileWarning} name="mistake" buttons={button}>
      <ErrorNote error={mistake} />
      <div className={CODE}>
        <p className="px-3 pb-1 text-faint wrap-anywhere select-all">{mistake.file}</p>
        {mistake.lines.map(({ number, text }) => (
          <div
            key={number}
            aria-current={number === mistake.line || undefined}
            className={clsx('flex gap-3 px-3', number === mistake.line && 'bg-danger-soft text-danger')}
          >
            <span className="w-6 shrink-0 text-right text-muted select-none">{number}</span>
            <span className="whitespace-pre-wrap wrap-anywhere">{text}</span>
          </div>
        ))}
      </div>
    </Prompt>
  );
}

/** The setting's name is faint, so that the eye runs down what would be run. */
function Command({ line }: { line: string }): ReactNode {
  const start = line.indexOf(': ') + 1;
  return (
    <li className="pl-6 -indent-6 whitespace-pre-wrap wrap-anywhere">
      <span className="text-faint">{line.slice(0, start)}</span>
      {line.slice(start)}
    </li>
  );
}

interface TrustProps {
  commands: string[];
  busy: boolean;
  onOpen(trusted?: string[]): void;
}

export function TrustPrompt({ commands, busy, onOpen }: TrustProps): ReactNode {
  const { t } = useTranslation();
  const buttons = (
    <>
      <Button variant="primary" size="lg" busy={busy} onClick={() => onOpen(commands)}>
        {t('welcome.trust.yes')}
      </Button>
      <Button size="lg" disabled={busy} onClick={() => onOpen()}>
        {t('welcome.trust.no')}
      </Button>
    </>
  );
  return (
    <Prompt icon={ShieldQuestionMark} name="trust" buttons={buttons}>
      <ul className={clsx(CODE, 'px-3')}>
        {commands.map((line) => (
          <Command key={line} line={inert(line)} />
        ))}
      </ul>
    </Prompt>
  );
}
