import type { ComponentChildren, JSX } from "preact";
import { useCallback, useMemo, useState } from "preact/hooks";
import { formatCount } from "../../features/_shared/format_figures.ts";
import type { PartGroup } from "../../features/trace/server/call_parts.ts";
import type { CallSummary } from "../../features/trace/types.ts";
import { formatShort } from "../lib/format.ts";
import { jsonText } from "../lib/json_text.ts";
import { useSession } from "../session/session_store.ts";
import { useAnswer } from "../session/use_answer.ts";
import { CopyButton } from "../ui/copy_button.tsx";
import { Facts } from "../ui/facts.tsx";
import { Icon } from "../ui/icon.tsx";
import { Pending } from "../ui/pending.tsx";
import { VirtualList } from "../ui/virtual_list.tsx";
import { PartRow } from "./part_row.tsx";
import { ValueView } from "./value_view.tsx";

interface Props {
  call: CallSummary;
  document: "context" | "payload" | "summary";
  /** Goes above the lists. */
  lead?: ComponentChildren;
  /** Shown when the call has no such document. */
  missing: JSX.Element;
}

/** A group's heading, or with `index` one of its parts. */
type Row = { group: PartGroup; index?: number };

/** A context, a payload or a summary's input, as lists whose items open one by one, or as one JSON text. */
export function DocumentView({ call, document, lead, missing }: Props): JSX.Element {
  const session = useSession();
  const source = { document, call: call.number };
  const { data, error, stale } = useAnswer("parts", source, [call]);
  const [closed, setClosed] = useState<string[]>([]);
  const [isWhole, setIsWhole] = useState(false);
  const [jump, setJump] = useState<{ index: number; key: unknown; align: "start" }>();
  const rows = useMemo(() =>
    (data?.groups ?? []).flatMap((group): Row[] => [
      { group },
      ...closed.includes(group.title) ? [] : group.parts.map((_, index) => ({ group, index })),
    ]), [data, closed]);
  const rowKey = useCallback((at: number) => at === 0 ? "lead" : `${rows[at - 1].group.title} ${rows[at - 1].index}`, [
    rows,
  ]);
  if (data === undefined) return <Pending error={error} />;
  if (data === null) return missing;

  function renderRow(at: number): ComponentChildren {
    if (at === 0) {
      return (
        <>
          {lead}
          {data!.fields.length > 0 && (
            <div class="document-fields mono">
              <Facts rows={Object.fromEntries(data!.fields)} />
            </div>
          )}
        </>
      );
    }
    const { group, index } = rows[at - 1];
    if (index !== undefined) return <PartRow source={source} group={group} index={index} />;
    const isOpen = !closed.includes(group.title);
    const toggle = (): void =>
      setClosed(isOpen ? [...closed, group.title] : closed.filter((title) => title !== group.title));
    return (
      <button type="button" class="fold-title part-group" aria-expanded={isOpen} onClick={toggle}>
        <Icon name="chevron" />
        <b>{group.title}</b>
        <span class="fold-note">
          {group.parts.length === 0 ? "none recorded" : !group.single && formatCount(group.parts.length)}
        </span>
        <span class="part-size">{formatShort(group.parts.reduce((sum, { size }) => sum + size, 0))} chars</span>
      </button>
    );
  }

  return (
    <div class="document" aria-busy={stale}>
      <div class="toolbar">
        <div class="segments">
          <button type="button" aria-pressed={!isWhole} onClick={() => setIsWhole(false)}>Parts</button>
          <button type="button" aria-pressed={isWhole} onClick={() => setIsWhole(true)}>Whole JSON</button>
        </div>
        <span class="spacer" />
        {!isWhole && rows.length > 0 && (
          <button
            type="button"
            class="button"
            onClick={() => setJump({ index: rows.length, key: {}, align: "start" })}
          >
            <Icon name="down" /> Last
          </button>
        )}
        <CopyButton
          label="Copy all as JSON"
          text={async () => jsonText((await session.ask("value", { ...source, full: 1 })).value)}
        />
      </div>
      {isWhole
        ? (
          <div class="detail-text">
            <ValueView source={source} shape="json" />
          </div>
        )
        : (
          <VirtualList
            label={`Parts of the ${document}`}
            count={rows.length + 1}
            rowHeight={29}
            rowKey={rowKey}
            reveal={jump}
            renderRow={renderRow}
          />
        )}
    </div>
  );
}
