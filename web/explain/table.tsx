import type { ComponentChildren, JSX } from "preact";
import { Section } from "./section.tsx";

/** A column: its heading, its cell for a row, and whether it holds figures or a text that takes the spare width. */
export type TableColumn<Row> = [string, (row: Row) => ComponentChildren, ("figure" | "wide")?];

interface Props<Row> {
  title: string;
  aside?: string;
  rows: readonly Row[];
  columns: TableColumn<Row>[];
}

/** A short, titled table. Without rows it shows nothing. */
export function Table<Row>({ title, aside, rows, columns }: Props<Row>): JSX.Element | null {
  if (rows.length === 0) return null;
  return (
    <Section title={title} aside={aside}>
      <table class="explain-table">
        <thead>
          <tr>{columns.map(([heading, , kind]) => <th key={heading} class={kind} scope="col">{heading}</th>)}</tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {columns.map(([heading, cell, kind]) => <td key={heading} class={kind}>{cell(row)}</td>)}
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
