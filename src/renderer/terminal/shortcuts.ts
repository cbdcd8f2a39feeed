import { IS_MAC } from '../app/key-caps';

const ZOOM = IS_MAC ? 'mod' : 'ctrl';

/** The keys that a terminal keeps from its program, by the name of their label. */
export const TERMINAL_KEYS = {
  copy: 'mod+c',
  paste: 'mod+v',
  selectAll: 'mod+a',
  find: 'mod+f',
  newLine: 'shift+enter',
  larger: `${ZOOM}+=`,
  smaller: `${ZOOM}+-`,
  usualSize: `${ZOOM}+0`,
};
