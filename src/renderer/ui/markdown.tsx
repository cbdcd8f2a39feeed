import { clsx } from 'clsx';
import { lazy, type ReactNode, Suspense } from 'react';

const Rendered = lazy(async () => ({ default: (await import('./markdown-renderer')).MarkdownRenderer }));

/** Parsing is synchronous, and worse than linear on some texts, so longer ones are shown as they are. */
const MAX_PARSED_CHARS = 30_000;

interface MarkdownProps {
  text: string;
  /** Draws each run of prose outside code and links. Keep it stable, or the text is parsed again. */
  decorate?(prose: string): ReactNode;
  className?: string;
}

/** Someone's text as Markdown. Its HTML stays text, and it loads nothing. */
export function Markdown({ text, decorate, className }: MarkdownProps): ReactNode {
  const plain = <div className="whitespace-pre-wrap">{text}</div>;
  return (
    <div className={clsx('markdown', className)}>
      <Suspense fallback={plain}>
        {text.length > MAX_PARSED_CHARS ? plain : <Rendered text={text} decorate={decorate} />}
      </Suspense>
    </div>
  );
}
