import type { Input } from '../../shared/api';
import { call } from '../hub';
import { saveFile, toast } from '../ui';

export function exportCsv(selection: Input<'metrics.export'>): Promise<void> {
  return call('metrics.export', selection).then(
    ({ filename, text }) => saveFile(filename, 'text/csv;charset=utf-8', text),
    toast.error,
  );
}
