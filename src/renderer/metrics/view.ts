import { ChartLine, Download } from 'lucide-react';
import type { View } from '../app/view-spec';
import { exportCsv } from './export-csv';

export const view: View = {
  id: 'metrics',
  order: 70,
  icon: ChartLine,
  key: 'm',
  load: async () => (await import('./metrics-view')).MetricsView,
  actions: [{ label: 'metrics.export', icon: Download, run: () => void exportCsv({}) }],
};
