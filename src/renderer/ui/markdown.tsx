import { clsx } from 'clsx';
import { lazy, type ReactNode, Suspense } from 'react';

const Rendered = lazy(async () => ({ default: (await import('./markdown-renderer')).MarkdownRenderer }));

/** Parsing is synchronous, and worse than linear on some texts, so longer ones are shown as they are. */
const MAX_PARSED_CHARS = 30_000;

/** Someone's text as Markdown. Its HTML stays text, and it loads nothing. */
export function Markdown({ text, className }: { text: string; className?: string }): ReactNode {
  const plain = <div className="whitespace-pre-wrap">{text}</div>;
  return (
    <div className={clsx('markdown', className)}>
      <Suspense fallback={plain}>{text.length > MAX_PARSED_CHARS ? plain : <Rendered text={text} />}</Suspense>
    </div>
  );
}
