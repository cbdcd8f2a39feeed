import { clsx } from 'clsx';
import { type ReactNode, useState } from 'react';
import { whenInSight } from './in-sight';

/** More than fill a tall window. */
const ROWS_AT_ONCE = 60;

interface Column<Row> {
  header: string;
  cell(row: Row): ReactNode;
  /** Right-aligned, in figures of one width. */
  numeric?: boolean;
  /** Only screen readers get the header, as over a column of buttons. */
  hideHeader?: boolean;
  className?: string;
}

interface TableProps<Row> {
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  rowKey(row: Row): string | number;
  className?: string;
}

/** It draws more rows whenever its last one comes into sight, so a long table opens as quickly as a short one. */
export function Table<Row>({ label, columns, rows, rowKey, className }: TableProps<Row>): ReactNode {
  const [drawn, setDrawn] = useState(ROWS_AT_ONCE);
  const watchLast = whenInSight(() => setDrawn(drawn + ROWS_AT_ONCE));
  const classes = ({ numeric, className }: Column<Row>): string =>
    clsx(
      'px-3 first:pl-4 last:pr-4',
      numeric ? 'text-right whitespace-nowrap [td&]:tabular-nums' : 'text-left',
      className,
    );
  return (
    <table aria-label={label} className={clsx('w-full', className)}>
      <thead className="sticky top-0 z-1 bg-surface shadow-[inset_0_-1px_var(--color-line)] in-[.bg-raised]:bg-raised">
        <tr className="h-8 text-xs whitespace-nowrap text-faint">
          {columns.map((column) => (
            <th key={column.header} className={clsx('font-medium', classes(column))}>
              <span className={clsx(column.hideHeader && 'sr-only')}>{column.header}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody className="divide-y">
        {rows.slice(0, drawn).map((row, index) => (
          <tr
            key={rowKey(row)}
            ref={index === drawn - 1 ? watchLast : undefined}
            className="h-9 hover:bg-sunken **:scroll-mt-10"
          >
            {columns.map((column) => (
              <td key={column.header} className={clsx('py-1.5', classes(column))}>
                {column.cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
