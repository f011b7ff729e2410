import type { Box, Layer } from "./shapes.tsx";

const MOST_COLUMNS = 480;
const MOST_WITH_GAPS = 120;

/** A column of a chart: the call that it shows, and its sides from 0 to 1. */
export interface Column {
  index: number;
  left: number;
  right: number;
}

/** One column for each call or, in a long session, for each group of calls, where it shows the one that ranks highest. */
export function toColumns(count: number, rank: (index: number) => number): Column[] {
  const size = Math.ceil(count / MOST_COLUMNS);
  const gap = count <= MOST_WITH_GAPS ? 0.08 : 0;
  const columns: Column[] = [];
  for (let first = 0; first < count; first += size) {
    const end = Math.min(count, first + size);
    let index = first;
    for (let other = first + 1; other < end; other++) if (rank(other) > rank(index)) index = other;
    columns.push({ index, left: (first + gap) / count, right: (end - gap) / count });
  }
  return columns;
}

/** The call shown by the column that covers a call. */
export const shownFor = (columns: readonly Column[], count: number, index: number): number =>
  columns[Math.floor(index / Math.ceil(count / MOST_COLUMNS))].index;

/** Stacks each column's amounts, one for each colour, on a scale that ends at `top`. */
export function stack(
  columns: readonly Column[],
  colors: readonly string[],
  amountsOf: (index: number) => readonly number[],
  top: number,
): Layer[] {
  const layers = colors.map((color) => ({ color, boxes: [] as Box[] }));
  for (const { index, left, right } of columns) {
    let height = 0;
    amountsOf(index).forEach((amount, slot) => layers[slot].boxes.push([left, right, height, height += amount / top]));
  }
  return layers;
}
