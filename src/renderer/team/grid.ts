/** Below this a tile is too small for an agent's CLI. */
export const USABLE_TILE = { width: 420, height: 200 };

export interface Area {
  width: number;
  height: number;
}

function split<Item>(items: Item[], parts: number): Item[][] {
  const edge = (part: number): number => Math.floor((part * items.length) / parts);
  return Array.from({ length: parts }, (_, part) => items.slice(edge(part), edge(part + 1)));
}

/**
 * Columns of tiles, each tile with the terminals that are its tabs. The first column has the fewest, which gives the
 * coordinator the most room. Terminals that would not fit share two rows of tiles, unless all are to be shown.
 */
export function planGrid(ids: string[], { width, height }: Area, showAll: boolean): string[][][] {
  const square = Math.ceil(Math.sqrt(ids.length));
  const columns = showAll ? square : Math.max(1, Math.min(square, Math.floor(width / USABLE_TILE.width)));
  const rows = Math.max(1, Math.floor(height / USABLE_TILE.height));
  // Past three rows, tiles are spread out only where each gets twice the least height.
  const fits = showAll || ids.length <= columns * Math.max(Math.min(rows, 3), Math.floor(rows / 2));
  const tiles = split(ids, fits ? ids.length : columns * Math.min(rows, 2));
  // Tiles are dealt row by row, and a last row that is not full goes to the right.
  const extra = tiles.length % columns;
  const columnOf = (index: number): number => (index % columns) + (index < tiles.length - extra ? 0 : columns - extra);
  return Array.from({ length: columns }, (_, column) => tiles.filter((_, index) => columnOf(index) === column));
}
