import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { excerpt } from "../../features/_shared/excerpt.ts";
import { formatElapsed } from "../../features/_shared/format_figures.ts";
import { isRecord } from "../../features/_shared/is_record.ts";
import { asText } from "../../features/_shared/stored_text.ts";
import { contentBlocks } from "../../features/sessions/message_text.ts";
import type { ContentBlock, Message } from "../../features/sessions/types.ts";
import { toolSubject, withinProject } from "../../features/trace/server/describe_message.ts";
import { jsonText } from "../lib/json_text.ts";
import { useSession } from "../session/session_store.ts";
import { Code } from "../ui/code.tsx";
import { Fold } from "../ui/fold.tsx";
import { editDiff } from "./edit_diff.ts";
import { DiffLines } from "./diff_lines.tsx";
import { FirstLines } from "./first_lines.tsx";
import { Shortened } from "./shortened.tsx";
import { ToolResult } from "./tool_result.tsx";
import { unfolded } from "./unfolded.ts";

/** A tool's result, as the transcript holds it. */
export interface ToolOutcome {
  result: Message;
  clipped: boolean;
  load(): Promise<unknown>;
  selected: boolean;
}

const SUBJECT_LENGTH = 300;
const LIVE_LINES = 8;

/** The arguments that the title has no room for, as a text and its language. */
function argumentsText(call: ContentBlock, subject: string, extension: string | undefined): [string, string?] {
  const given = call.arguments;
  if (!isRecord(given)) return [jsonText(given), "json"];
  if (call.name === "write" && typeof given.content === "string") return [given.content, extension];
  const fitsTitle = subject.length <= SUBJECT_LENGTH && !subject.includes("\n");
  if (call.name === "bash") return [fitsTitle ? "" : subject, "bash"];
  const isTold = call.name === "read" || (fitsTitle && Object.values(given).every((value) => value === subject));
  return [isTold ? "" : jsonText(given), "json"];
}

function lineRange({ offset, limit }: Record<string, unknown>): string {
  const first = typeof offset === "number" ? offset : 1;
  return typeof limit === "number" ? `:${first}–${first + limit - 1}` : first > 1 ? `:${first}–` : "";
}

/** A tool call with its result, or with its output so far while it runs. */
export function ToolCall(
  { id, call, outcome }: { id: string; call: ContentBlock; outcome?: ToolOutcome },
): JSX.Element {
  const session = useSession();
  const subjectElement = useRef<HTMLSpanElement>(null);
  const result = outcome?.result;
  const given = isRecord(call.arguments) ? call.arguments : {};
  const subject = toolSubject(call);
  const extension = asText(given.path).split(".").at(-1);
  const live = result ? undefined : session.tools.value.get(asText(call.id));
  const run = session.toolRun(asText(call.id));
  const diff = call.name === "edit" ? editDiff(given, result) : "";
  const [text, language] = diff ? [""] : argumentsText(call, subject, extension);
  const failed = result?.isError === true;
  const isPlainRead = call.name === "read" && !failed &&
    !contentBlocks(result ?? {}).some(({ type }) => type === "image");
  const resultSaysNothing = !failed && (diff !== "" || call.name === "write");

  useLayoutEffect(() => {
    if (!outcome?.selected) return;
    const frame = requestAnimationFrame(() => subjectElement.current!.scrollIntoView({ block: "nearest" }));
    return () => cancelAnimationFrame(frame);
  }, [outcome?.selected]);

  const title = (
    <>
      <b>{asText(call.name)}</b>
      <span ref={subjectElement} class="tool-subject" title={subject}>
        {excerpt(withinProject(subject, session.info.value!.header.cwd), SUBJECT_LENGTH)}
        {call.name === "read" && lineRange(given)}
      </span>
      {failed && <span class="badge bad">failed</span>}
      {live?.running && <span class="working">running</span>}
      {run && <span class="tool-time">{formatElapsed(run.endedAt - run.startedAt)}</span>}
    </>
  );
  return (
    <Fold
      id={id}
      class={`panel tool${failed ? " failed" : ""}${outcome?.selected ? " selected" : ""}`}
      title={title}
      open={!isPlainRead || unfolded.tools.value || outcome?.selected}
    >
      {diff && <FirstLines id={`${id} in`} text={diff} lines={24}>{(shown) => <DiffLines text={shown} />}</FirstLines>}
      {text && (
        <FirstLines id={`${id} in`} text={text} lines={10}>
          {(shown) => <Code text={shown} language={language} />}
        </FirstLines>
      )}
      {live?.output && <Code text={live.output.trimEnd().split("\n").slice(-LIVE_LINES).join("\n")} />}
      {outcome && !resultSaysNothing && (
        <Shortened clipped={outcome.clipped} load={outcome.load} quiet>
          <ToolResult
            id={id}
            result={outcome.result}
            language={call.name === "read" && !failed ? extension : undefined}
          />
        </Shortened>
      )}
    </Fold>
  );
}
