import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';

/** Something to do from the palette, or by its keys. */
export interface Action {
  /** The key of its name among the strings. */
  label: string;
  icon: LucideIcon;
  /** `mod+k` works everywhere; `c` and `g b` work outside terminals and fields. */
  keys?: string;
  run(): void;
}

/** What a folder's view.ts exports as `view`. Its name in the rail is the string `<id>.title`. */
export interface View {
  id: string;
  /** Its place in the rail. From 100 on it sits at the bottom. */
  order: number;
  icon: LucideIcon;
  /** The letter that goes there after `g`. */
  key: string;
  /** Drawn over its icon in the rail, such as a count of what is unread. */
  Mark?: ComponentType;
  load(): Promise<ComponentType>;
  /** Stays mounted, though hidden, while another view shows. */
  keepMounted?: boolean;
  /** Drawn over every view, for dialogs that open from anywhere. */
  overlay?(): Promise<ComponentType>;
  actions?: Action[];
}
