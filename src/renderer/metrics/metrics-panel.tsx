import type { ReactNode } from 'react';
import { Loading } from '../ui';

export function MetricsPanel(): ReactNode {
  return <Loading />;
}
