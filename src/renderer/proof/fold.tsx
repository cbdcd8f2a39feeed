import { clsx } from 'clsx';
import { ChevronRight, CircleCheck, CircleX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';

export const LIST = 'divide-y overflow-hidden rounded-lg border';

interface FoldProps {
  summary: ReactNode;
  /** Until the person opens or closes it. */
  open: boolean;
  children: ReactNode;
}

/** A row that opens. What it holds is not drawn while it is closed, since that may be thousands of lines. */
export function Fold({ summary, open: atFirst, children }: FoldProps): ReactNode {
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? atFirst;
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setChosen(!open)}
        className="flex h-8 w-full items-center gap-2 px-2.5 text-left -outline-offset-2 hover:bg-hover"
      >
        <ChevronRight className={clsx('text-faint', open && 'rotate-90')} />
        {summary}
      </button>
      {open && <div className="border-t">{children}</div>}
    </div>
  );
}

export function Mark({ passed, className }: { passed: boolean; className?: string }): ReactNode {
  const { t } = useTranslation();
  const Icon = passed ? CircleCheck : CircleX;
  const label = t(passed ? 'proof.passed' : 'proof.failed');
  return <Icon role="img" aria-label={label} className={clsx(passed ? 'text-ok' : 'text-danger', className)} />;
}

/** A program's output, scrolled to its end, where the cause of a failure usually is. */
export function Output({ text, className }: { text: string; className?: string }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div tabIndex={0} className={clsx('flex flex-col-reverse overflow-y-auto bg-sunken -outline-offset-2', className)}>
      <pre className="px-3 py-2 text-xs/5 whitespace-pre-wrap text-muted wrap-anywhere">{text}</pre>
    </div>
  );
}
