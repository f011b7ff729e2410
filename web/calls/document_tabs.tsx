import type { JSX } from "preact";
import type { CallSummary } from "../../features/trace/types.ts";
import { Empty } from "../ui/empty.tsx";
import { SOURCE_NOTES } from "./call_text.ts";
import { DocumentView } from "./document_view.tsx";

/** What Pi handed to the provider's client. */
export function ContextTab({ call }: { call: CallSummary }): JSX.Element {
  return (
    <DocumentView
      call={call}
      document="context"
      lead={call.source !== "captured" && <p class="document-note">{SOURCE_NOTES[call.source]}</p>}
      missing={
        <Empty title="No context is known">
          This call was not recorded, and the session file cannot give its request.
        </Empty>
      }
    />
  );
}

/** What the client sent. */
export function PayloadTab({ call }: { call: CallSummary }): JSX.Element {
  const why = call.source === "reconstructed"
    ? "This call was made without tracing. Pi Context shows what the session file can tell."
    : call.status === "running"
    ? "The request is still being built."
    : "The call ended before a request was built, or its provider does not report one. See Pi Context.";
  return <DocumentView call={call} document="payload" missing={<Empty title="No payload was recorded">{why}</Empty>} />;
}
