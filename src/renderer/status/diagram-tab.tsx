import { Download, Network } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { DIAGRAM_FILE } from '../../shared/contract';
import { messageOf } from '../../shared/refusal';
import { useQuery } from '../hub';
import { Button, EmptyState, ErrorNote, Loading, saveFile, useTheme } from '../ui';

const SVG = 'image/svg+xml';
const FENCE = /^\s*```(?:mermaid)?\s*\n|\n```\s*$/g;

async function draw(text: string, theme: 'dark' | 'light'): Promise<string> {
  const { default: mermaid } = await import('mermaid');
  mermaid.initialize({ securityLevel: 'stricter', theme: theme === 'dark' ? 'redux-dark' : 'redux' });
  const { svg, width, height } = await mermaid.render('diagram', text.replace(FENCE, ''));
  // A picture in a file or an <img> needs a size of its own, where Mermaid gives it its container's.
  const root = new DOMParser().parseFromString(svg, SVG).documentElement;
  root.setAttribute('width', String(width));
  root.setAttribute('height', String(height));
  return new XMLSerializer().serializeToString(root);
}

function Drawing({ text }: { text: string }): ReactNode {
  const { t } = useTranslation();
  const theme = useTheme();
  const [drawn, setDrawn] = useState<{ svg?: string; message?: string }>({});
  useEffect(() => {
    let isCurrent = true;
    draw(text, theme).then(
      (svg) => isCurrent && setDrawn({ svg }),
      (error) => isCurrent && setDrawn({ message: messageOf(error) }),
    );
    return () => {
      isCurrent = false;
    };
  }, [text, theme]);

  if (drawn.message) {
    return <ErrorNote error={{ message: `${t('status.badDiagram')}\n${drawn.message}` }} className="m-4" />;
  }
  if (!drawn.svg) return <Loading />;
  return (
    <>
      <div className="flex items-center justify-between px-4 py-2">
        <span className="font-mono text-xs text-muted">{DIAGRAM_FILE}</span>
        <Button icon={Download} onClick={async () => saveFile('system_diagram.svg', SVG, await draw(text, 'light'))}>
          {t('status.exportSvg')}
        </Button>
      </div>
      {/* As an image, an agent's diagram can run and load nothing. */}
      <img alt={t('status.tab.diagram')} src={`data:${SVG},${encodeURIComponent(drawn.svg)}`} className="m-auto p-4" />
    </>
  );
}

export function DiagramTab(): ReactNode {
  const { t } = useTranslation();
  const { data, error } = useQuery('shared.get', { name: DIAGRAM_FILE });
  if (!data) return <Loading error={error} />;
  if (data.text?.trim()) return <Drawing text={data.text} />;
  return <EmptyState icon={Network} title={t('status.noDiagram')} hint={t('status.noDiagramHint')} />;
}
