/** The item `rows` away from position `index`, stopping at the ends. From no position, the first or the last. */
export function stepFrom<Item>(items: readonly Item[], index: number, rows: number): Item | undefined {
  const from = index < 0 && rows < 0 ? items.length : index;
  return items[Math.max(0, Math.min(items.length - 1, from + rows))];
}
