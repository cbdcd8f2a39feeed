import { OctagonX, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useCommand, useQuery } from '../hub';
import { Badge, Button, Tooltip } from '../ui';

export function StopAll(): ReactNode {
  const { t } = useTranslation();
  const halted = useQuery('team.halted', {}).data?.halted ?? false;
  const { run, pending } = useCommand(halted ? 'team.resume' : 'team.halt', { toast: true });
  return (
    <div className="flex items-center gap-2">
      {halted && <Badge tone="danger">{t('agents.stopped')}</Badge>}
      <Tooltip content={t(halted ? 'agents.resumeHint' : 'agents.stopAllHint')}>
        <Button
          size="sm"
          variant={halted ? 'primary' : 'secondary'}
          icon={halted ? Play : OctagonX}
          busy={pending}
          onClick={() => run({})}
        >
          {t(halted ? 'agents.resume' : 'agents.stopAll')}
        </Button>
      </Tooltip>
    </div>
  );
}
