import type { JSX } from "preact";
import { formatElapsed } from "../../features/_shared/format_figures.ts";
import type { CallSummary } from "../../features/trace/types.ts";
import { useAnswer } from "../session/use_answer.ts";
import { Empty } from "../ui/empty.tsx";
import { Facts } from "../ui/facts.tsx";
import { Fold } from "../ui/fold.tsx";
import { Pending } from "../ui/pending.tsx";

/** The status and headers of each HTTP answer to a call. */
export function AttemptsTab({ call }: { call: CallSummary }): JSX.Element {
  const { data, error } = useAnswer("attempts", { call: call.number }, [call]);
  if (!data) return <Pending error={error} />;
  if (data.length === 0) {
    const why = call.source === "reconstructed"
      ? "This call was made without tracing."
      : "None has come, or this provider's client does not report it.";
    return <Empty title="No HTTP answer was recorded">{why}</Empty>;
  }
  return (
    <div class="detail-text message">
      {data.map(({ at, status, headers }, index) => (
        <Fold
          key={index}
          id={`attempt ${index}`}
          class="panel"
          open
          title={
            <>
              <b>Attempt {index + 1}</b>
              <span class={`badge ${status < 400 ? "ok" : "bad"}`}>HTTP {status}</span>
              <span class="fold-note">after {formatElapsed(at - call.startedAt)}</span>
            </>
          }
        >
          <div class="mono">
            <Facts rows={headers} />
          </div>
        </Fold>
      ))}
    </div>
  );
}
