import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button, toast } from '../ui';

export function CopyButton({ text, children }: { text: string; children?: ReactNode }): ReactNode {
  const { t } = useTranslation();
  const copy = (): Promise<unknown> =>
    navigator.clipboard.writeText(text).then(
      () => toast.ok(t('agents.copied')),
      () => toast.error(t('agents.notCopied')),
    );
  const bare = { variant: 'ghost', 'aria-label': t('agents.copy') } as const;
  return (
    <Button size="sm" icon={Copy} onClick={copy} {...(children ? {} : bare)}>
      {children}
    </Button>
  );
}
