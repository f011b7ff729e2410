import type { JSX } from "preact";
import type { CallSummary } from "../../features/trace/types.ts";
import { useAnswer } from "../lib/use_answer.ts";
import { StreamedOutput } from "../message/streamed_output.tsx";
import { Empty } from "../ui/empty.tsx";
import { Pending } from "../ui/pending.tsx";
import { ValueView } from "./value_view.tsx";

/** The model's answer, live while it streams. */
export function OutputTab({ call }: { call: CallSummary }): JSX.Element {
  const source = { document: "output", call: call.number };
  const { data, error } = useAnswer("value", source, [call]);
  if (call.status === "running") {
    return (
      <div class="detail-text">
        <StreamedOutput call={call} />
      </div>
    );
  }
  if (!data) return <Pending error={error} />;
  if (!data.value) {
    return (
      <Empty title="No output was recorded">
        The call ended without an answer. See Attempts for what the provider said.
      </Empty>
    );
  }
  return (
    <div class="detail-text">
      <ValueView source={source} shape="message" version={call} />
    </div>
  );
}
