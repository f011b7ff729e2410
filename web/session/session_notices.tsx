import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { formatCounted } from "../../features/_shared/format_figures.ts";
import { sessionHref } from "../lib/route.ts";
import { Fold } from "../ui/fold.tsx";
import { Notice } from "../ui/notice.tsx";
import { useSession } from "./session_store.ts";

/** Tells of a lost connection, of Pi moving to another session, and of lines that could not be read. */
export function SessionNotices(): JSX.Element {
  const session = useSession();
  const { live, skipped } = session.info.value!;
  const current = session.currentSessionId.value;
  const wasLive = useRef(false);
  wasLive.current ||= live;
  return (
    <>
      {session.failure.value && <Notice tone="bad">Connection lost; trying again. {session.failure.value}</Notice>}
      {wasLive.current && current !== undefined && current !== session.id && (
        <Notice>
          Pi has moved to another session. <a href={sessionHref(current)}>Open it</a>
        </Notice>
      )}
      {skipped.count > 0 && (
        <Notice tone="warn">
          <Fold id="skipped" title={`Skipped ${formatCounted(skipped.count, "unreadable line")}. The rest is shown.`}>
            {(["session", "trace"] as const).flatMap((file) =>
              skipped[file].map(({ line, reason }) => (
                <div key={`${file}${line}`}>Line {line} of the {file} {reason}.</div>
              ))
            )}
          </Fold>
        </Notice>
      )}
    </>
  );
}
