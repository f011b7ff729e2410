import stringWidth from "string-width";
import { terminalLine } from "./terminal_text.ts";

/** A table's column: its heading, and its text for one row. */
export interface Column<Row> {
  heading: string;
  cell(row: Row): string;
  alignRight?: boolean;
}

/** Rows as aligned plain text, under a line of headings. */
export function formatTable<Row>(rows: readonly Row[], columns: readonly Column<Row>[]): string {
  const padded = columns.map((column, index) => {
    const cells = [column.heading, ...rows.map((row) => terminalLine(column.cell(row)))];
    if (index === columns.length - 1 && !column.alignRight) return cells;
    const widths = cells.map((cell) => stringWidth(cell));
    const widest = widths.reduce((a, b) => Math.max(a, b));
    return cells.map((cell, line) => {
      const gap = " ".repeat(widest - widths[line]);
      return column.alignRight ? gap + cell : cell + gap;
    });
  });
  return padded[0].map((_, line) => padded.map((cells) => cells[line]).join("  ").trimEnd()).join("\n");
}
