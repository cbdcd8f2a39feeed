import { Ban, CircleSlash, CircleX, Ellipsis, Link2, Pencil, Play, RotateCw, Send } from 'lucide-react';
import { type ComponentProps, type ReactNode, useTransition } from 'react';
import { useTranslation } from 'react-i18next';
import { type Card, hasEnded } from '../../shared/task';
import { Button, IconButton, Menu, MenuItem, MenuSeparator, toast } from '../ui';
import { COLUMNS } from './columns';
import { STATUS_LOOKS } from './marks';
import { canBind, canDispatch, change, dispatchCard, moveCard, moveTo } from './moves';
import { showDialog } from './state';

type Props = { task: Card } & Pick<ComponentProps<typeof Button>, 'size' | 'variant' | 'className' | 'tabIndex'>;

/** It draws nothing for a task that cannot be dispatched. */
export function DispatchButton({ task, size = 'sm', ...rest }: Props): ReactNode {
  const { t } = useTranslation();
  const [pending, start] = useTransition();
  if (!canDispatch(task)) return null;
  const again = task.status !== 'todo';
  return (
    <Button
      size={size}
      icon={again ? RotateCw : Play}
      busy={pending}
      onClick={() => start(async () => void (await dispatchCard(task).catch(toast.error)))}
      {...rest}
    >
      {t(again ? 'board.retry' : 'board.dispatch')}
    </Button>
  );
}

function OpenTaskItems({ task }: { task: Card }): ReactNode {
  const { t } = useTranslation();
  const held = task.flags.blocked ?? task.flags.paused;
  return (
    <>
      <MenuSeparator />
      <MenuItem
        icon={Ban}
        onSelect={() =>
          held ? change({ task: task.id, blocked: '', paused: '' }) : showDialog({ kind: 'block', task })
        }
      >
        {t(held ? 'board.unblock' : 'board.block')}
      </MenuItem>
      <MenuItem icon={CircleX} danger onSelect={() => showDialog({ kind: 'fail', task })}>
        {t('board.fail')}
      </MenuItem>
      <MenuItem icon={CircleSlash} danger onSelect={() => change({ task: task.id, status: 'cancelled' })}>
        {t('board.cancel')}
      </MenuItem>
    </>
  );
}

function Items({ task }: { task: Card }): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      <MenuItem icon={Pencil} onSelect={() => showDialog({ kind: 'edit', task })}>
        {t('board.edit')}
      </MenuItem>
      {task.status !== 'done' && task.status !== 'review' && (
        <MenuItem icon={Send} onSelect={() => showDialog({ kind: 'dispatch', task })}>
          {t('board.dispatchWith')}
        </MenuItem>
      )}
      {canBind(task) && (
        <MenuItem icon={Link2} onSelect={() => showDialog({ kind: 'bind', task })}>
          {t('runs.bind.open')}
        </MenuItem>
      )}
      <MenuSeparator />
      {COLUMNS.map((column) => {
        const move = moveTo(task, column);
        return (
          move && (
            <MenuItem key={column} icon={STATUS_LOOKS[column].icon} onSelect={() => moveCard(task, column)}>
              {t(`board.move.${move}`)}
            </MenuItem>
          )
        );
      })}
      {!hasEnded(task.status) && <OpenTaskItems task={task} />}
    </>
  );
}

export function TaskMenu({ task, size = 'sm', ...rest }: Props): ReactNode {
  const { t } = useTranslation();
  return (
    <Menu trigger={<IconButton size={size} icon={Ellipsis} label={t('board.actionsFor', { id: task.id })} {...rest} />}>
      <Items task={task} />
    </Menu>
  );
}
