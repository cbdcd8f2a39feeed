import { Children, createContext, memo, type ReactNode, use } from 'react';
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

type Decorate = (prose: string) => ReactNode;
const Decoration = createContext<Decorate | undefined>(undefined);

function prose(Tag: 'p' | 'li' | 'td' | 'strong' | 'em') {
  return function Prose({ children }: { children?: ReactNode }): ReactNode {
    const decorate = use(Decoration);
    return (
      <Tag>{Children.map(children, (child) => (decorate && typeof child === 'string' ? decorate(child) : child))}</Tag>
    );
  };
}

const COMPONENTS: Components = {
  ...Object.fromEntries((['p', 'li', 'td', 'strong', 'em'] as const).map((tag) => [tag, prose(tag)])),
  a: Link,
  // Fetching a picture would tell its host what an agent put in the address.
  img: ({ src, alt }) => <Link href={src}>{alt || src}</Link>,
  input: ({ checked }) => (checked ? '☑' : '☐'),
};

export const MarkdownRenderer = memo(({ text, decorate }: { text: string; decorate?: Decorate }) => (
  <Decoration value={decorate}>
    <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
      {text}
    </ReactMarkdown>
  </Decoration>
));
