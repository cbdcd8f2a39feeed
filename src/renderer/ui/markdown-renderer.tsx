import { memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';

function Link({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  if (!href || !/^https?:\/\//i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

const COMPONENTS: Components = {
  a: Link,
  // Fetching a picture would tell its host what an agent put in the address.
  img: ({ src, alt }) => <Link href={src}>{alt || src}</Link>,
  input: ({ checked }) => (checked ? '☑' : '☐'),
};

export const MarkdownRenderer = memo(({ text }: { text: string }) => (
  <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
    {text}
  </ReactMarkdown>
));
