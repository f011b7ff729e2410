import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatCount, formatCounted } from "../../features/_shared/format_figures.ts";
import { placeLabel } from "../../features/trace/explain/labels.ts";
import { sumTokens } from "../../features/trace/explain/part.ts";
import type { CallDiff } from "../../features/trace/explain/types.ts";
import { ChangeCard } from "./change_card.tsx";

type Row = CallDiff["messages"][number];

const FIRST_OF_RUN = 4;
const PAGE = 100;

/** Messages in a row with one fate. A long run, such as what a compaction dropped, starts folded. */
function MessageRun({ rows }: { rows: Row[] }): JSX.Element {
  const [count, setCount] = useState(rows.length > 2 * FIRST_OF_RUN ? FIRST_OF_RUN : rows.length);
  const rest = rows.slice(count);
  return (
    <>
      {rows.slice(0, count).map((row) =>
        row.change === "unchanged"
          ? (
            <p key={row.position} class="explain-unchanged">
              {formatCounted(row.count, "message")} unchanged, about {formatCounted(row.tokens, "token")}
            </p>
          )
          : <ChangeCard key={row.position} {...row} name={placeLabel({ ...row, name: row.toolName })} />
      )}
      {rest.length > 0 && (
        <button type="button" class="button explain-rest" onClick={() => setCount(count + PAGE)}>
          {formatCount(rest.length)} more {rows[0].change}, about {formatCounted(sumTokens(rest), "token")}
        </button>
      )}
    </>
  );
}

/** The messages of a difference, in order. */
export function MessageChanges({ rows }: { rows: Row[] }): JSX.Element {
  const [count, setCount] = useState(PAGE);
  const runs: Row[][] = [];
  for (const row of rows) {
    if (runs.at(-1)?.[0].change === row.change) runs.at(-1)!.push(row);
    else runs.push([row]);
  }
  return (
    <>
      {runs.slice(0, count).map((run, index) => <MessageRun key={index} rows={run} />)}
      {runs.length > count && (
        <button type="button" class="button explain-rest" onClick={() => setCount(count + PAGE)}>Show more</button>
      )}
    </>
  );
}
