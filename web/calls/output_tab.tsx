import type { JSX } from "preact";
import type { CallSummary } from "../../features/trace/types.ts";
import { StreamedOutput } from "../message/streamed_output.tsx";
import { Empty } from "../ui/empty.tsx";
import { ValueView } from "./value_view.tsx";

/** The model's answer, live while it streams. */
export function OutputTab({ call }: { call: CallSummary }): JSX.Element {
  const missing = (
    <Empty title="No output was recorded">
      The call ended without an answer. See Attempts for what the provider said.
    </Empty>
  );
  return (
    <div class="detail-text">
      {call.status === "running" ? <StreamedOutput call={call} /> : (
        <ValueView
          source={{ document: "output", call: call.number }}
          shape="message"
          version={call}
          missing={missing}
        />
      )}
    </div>
  );
}
