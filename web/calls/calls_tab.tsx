import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { formatCount, formatCounted } from "../../features/_shared/format_figures.ts";
import { unlistedCostLabel } from "../../features/trace/explain/call_labels.ts";
import type { CallSummary } from "../../features/trace/types.ts";
import { callHref, go, tabHref } from "../lib/route.ts";
import { stepFrom } from "../lib/step_from.ts";
import { useKeys } from "../lib/use_keys.ts";
import { useSession } from "../session/session_store.ts";
import type { TabProps } from "../session/tab_props.ts";
import { Choice } from "../ui/choice.tsx";
import { Empty } from "../ui/empty.tsx";
import { FilterField } from "../ui/filter_field.tsx";
import { Pending } from "../ui/pending.tsx";
import { VirtualList } from "../ui/virtual_list.tsx";
import { CallDetail } from "./call_detail.tsx";
import { CallHeadings, CallRow } from "./call_row.tsx";
import { callMatches, KIND_NAMES } from "./call_text.ts";

const KIND_FILTERS: Record<string, (call: CallSummary) => boolean> = {
  "All kinds": () => true,
  ...Object.fromEntries(
    Object.entries(KIND_NAMES).map(([kind, name]) => [name, (call: CallSummary) => call.kind === kind]),
  ),
  "Failed": ({ status }) => status !== "ok" && status !== "running",
};

/** The list of calls, and the detail of the chosen one beside it. */
export function CallsTab({ at, active }: TabProps): JSX.Element {
  const session = useSession();
  const [text, setText] = useState("");
  const [kind, setKind] = useState("All kinds");
  const following = useSignal(at.call === undefined);
  const calls = session.calls.value;
  const shown = useMemo(() => {
    const words = text.toLowerCase().split(/\s+/).filter(Boolean);
    return calls.filter((call) => KIND_FILTERS[kind](call) && (words.length === 0 || callMatches(call, words)));
  }, [calls, text, kind]);
  const { cost } = session.info.value!;
  const unlisted = useMemo(() => unlistedCostLabel(cost, calls), [cost, calls]);
  const chosen = calls[(at.call ?? 0) - 1];
  const selected = shown.indexOf(chosen);

  function step(by: number): void {
    const call = stepFrom(shown, selected, by);
    if (call) go(callHref(session.id, call.number, at.callTab), { replace: chosen !== undefined });
  }
  useKeys({
    j: () => step(1),
    k: () => step(-1),
    g: () => step(-Infinity),
    G: () => step(Infinity),
    Escape: () => go(tabHref(session.id, "calls")),
  }, active);

  if (!session.callsLoaded.value) return <Pending />;
  if (calls.length === 0) {
    return <Empty title="No model calls yet">Send Pi a message, and each call appears here as it starts.</Empty>;
  }
  return (
    <>
      <div class={`calls${at.call === undefined ? "" : " beside-detail"}`} data-filtered>
        <div class="toolbar">
          <FilterField label="Filter calls" value={text} onChange={setText} />
          <Choice label="Kind of call" options={Object.keys(KIND_FILTERS)} value={kind} onChange={setKind} />
          {shown.length < calls.length && (
            <span class="muted">{formatCount(shown.length)} of {formatCount(calls.length)}</span>
          )}
        </div>
        <CallHeadings />
        {shown.length === 0 && <p class="pending">No call matches. Try other words, or all kinds.</p>}
        <VirtualList
          label="Model calls"
          focused={active}
          count={shown.length}
          rowHeight={29}
          following={following}
          reveal={{ index: selected, key: at.call }}
          onStep={step}
          renderRow={(index) => (
            <CallRow call={shown[index]} previous={shown[index - 1]} tab={at.callTab} selected={index === selected} />
          )}
        />
        {unlisted && <p class="calls-note muted">{unlisted}</p>}
      </div>
      {at.call !== undefined && (chosen
        ? <CallDetail call={chosen} tab={at.callTab} active={active} />
        : (
          <Empty title={`There is no call ${at.call}`}>
            This session has {formatCounted(calls.length, "call")}. Choose one in the list.
          </Empty>
        ))}
    </>
  );
}
