import { t } from 'i18next';
import { RotateCw, TriangleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../../shared/refusal';
import { Button, EmptyState, toast } from '../ui';

interface BoundaryProps {
  /** For a part with no room of its own: a fault becomes a toast. */
  quiet?: boolean;
  children: ReactNode;
}

/** Keeps one part's faults from taking down the rest of the window. */
export class Boundary extends Component<BoundaryProps, { fault?: string }> {
  override state: { fault?: string } = {};

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: messageOf(error) };
  }

  override componentDidCatch(error: unknown): void {
    if (this.props.quiet) toast.error(error);
  }

  override render(): ReactNode {
    const { quiet, children } = this.props;
    if (this.state.fault === undefined) return children;
    if (quiet) return null;
    return (
      <EmptyState icon={TriangleAlert} title={t('app.fault')} hint={t('app.faultHint', { cause: this.state.fault })}>
        <Button icon={RotateCw} onClick={() => location.reload()}>
          {t('app.reload')}
        </Button>
      </EmptyState>
    );
  }
}
