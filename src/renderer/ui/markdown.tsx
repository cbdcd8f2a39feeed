import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { lazily } from './lazily';

/** Parsing is synchronous, and worse than linear on some texts, so longer ones are shown as they are. */
const MAX_PARSED_CHARS = 30_000;

interface MarkdownProps {
  text: string;
  /** Draws each run of prose outside code and links. Keep it stable, or the text is parsed again. */
  decorate?(prose: string): ReactNode;
  className?: string;
}

function Plain({ text }: MarkdownProps): ReactNode {
  return <div className="whitespace-pre-wrap">{text}</div>;
}

const Rendered = lazily<MarkdownProps>(async () => (await import('./markdown-renderer')).MarkdownRenderer, Plain);

/** Someone's text as Markdown. Its HTML stays text, and it loads nothing. */
export function Markdown({ text, decorate, className }: MarkdownProps): ReactNode {
  return (
    <div className={clsx('markdown', className)}>
      {text.length > MAX_PARSED_CHARS ? <Plain text={text} /> : <Rendered text={text} decorate={decorate} />}
    </div>
  );
}
