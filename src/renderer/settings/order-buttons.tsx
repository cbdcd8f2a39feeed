import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useCommand } from '../hub';
import { IconButton } from '../ui';

const STEPS = [
  { step: -1, icon: ArrowUp, label: 'settings.moveUp' },
  { step: 1, icon: ArrowDown, label: 'settings.moveDown' },
];

interface OrderButtonsProps {
  /** The list's key in team.yaml. */
  list: string;
  length: number;
  index: number;
  name: string;
}

/** Moves a rule up or down. The focus goes with it, so the same key moves it further. */
export function OrderButtons({ list, length, index, name }: OrderButtonsProps): ReactNode {
  const { t } = useTranslation();
  const set = useCommand('config.set', { toast: true });
  const idOf = (row: number, step: number): string => `move-${list}-${row}-${step}`;
  return STEPS.map(({ step, icon, label }) => {
    const moveTo = index + step;
    const atEnd = moveTo < 0 || moveTo >= length;
    const move = async (): Promise<void> => {
      if (atEnd || !(await set.run({ changes: [{ path: [list, index], moveTo }] }))) return;
      document.getElementById(idOf(moveTo, step))?.focus();
    };
    return (
      <IconButton
        key={step}
        id={idOf(index, step)}
        size="sm"
        icon={icon}
        label={t(label, { name })}
        // A disabled button could not take the focus.
        aria-disabled={atEnd}
        className="aria-disabled:opacity-40"
        busy={set.pending}
        onClick={move}
      />
    );
  });
}
