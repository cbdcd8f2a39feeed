import { test } from '@playwright/test';

export interface Row {
  work: string;
  unit: string;
  value: number;
  /** Measured in the same run, unless its name says that it is published. */
  baseline?: { name: string; value: number };
  /** Bounds `value / baseline.value` where there is a baseline, and `value` itself otherwise. */
  target?: { atMost: number } | { atLeast: number };
}

/** Adds a row to the table that ends the run. */
export function report(row: Row): void {
  test.info().annotations.push({ type: 'row', description: JSON.stringify(row) });
}
