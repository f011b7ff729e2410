import type { JSX } from "preact";
import { excerpt } from "../../features/_shared/excerpt.ts";
import { asText } from "../../features/_shared/stored_text.ts";
import { contentBlocks } from "../../features/sessions/message_text.ts";
import type { ContentBlock, Message } from "../../features/sessions/types.ts";
import { withoutMarks } from "../lib/format.ts";
import { jsonText } from "../lib/json_text.ts";
import { Code } from "../ui/code.tsx";
import { Fold } from "../ui/fold.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { FirstLines } from "./first_lines.tsx";
import { ImageBlock } from "./image_block.tsx";
import { ShellRun } from "./shell_run.tsx";
import { SystemMessage } from "./system_message.tsx";
import { ToolCall, type ToolOutcome } from "./tool_call.tsx";
import { ToolResult } from "./tool_result.tsx";
import { unfolded } from "./unfolded.ts";

interface Props {
  /** What the reader opens in it is remembered under this key. */
  id: string;
  message: Message;
  /** The results of its tool calls. */
  outcomes?: ToolOutcome[];
}

const ENDINGS = new Map([["aborted", "Aborted"], ["error", "Failed"], ["length", "Cut off at the output limit"]]);

function Block({ id, block, message, outcomes }: Props & { block: ContentBlock }): JSX.Element | null {
  if (block.type === "text") {
    const text = asText(block.text);
    if (!text.trim()) return null;
    if (message.role === "assistant") return <Markdown text={text} />;
    return <FirstLines id={id} text={text} lines={30}>{(shown) => <Markdown text={shown} />}</FirstLines>;
  }
  if (block.type === "thinking") {
    const text = asText(block.thinking) || "(hidden by the provider)";
    const preview = withoutMarks(excerpt(text, 160));
    return (
      <Fold
        id={id}
        class="aside thinking"
        open={unfolded.thinking.value}
        title={
          <>
            <b>Thinking</b>
            <span class="fold-preview">{preview}</span>
          </>
        }
      >
        <div class="thinking-text">
          <Markdown text={text} />
        </div>
      </Fold>
    );
  }
  if (block.type === "image") return <ImageBlock id={id} block={block} />;
  if (block.type !== "toolCall") return <Code text={jsonText(block)} language="json" />;
  return <ToolCall id={id} call={block} outcome={outcomes?.find(({ result }) => result.toolCallId === block.id)} />;
}

/** A message of any role. One that cannot be read otherwise shows as JSON. */
export function MessageBody(props: Props): JSX.Element {
  const { id, message } = props;
  const { role } = message;
  if (role === "system") return <SystemMessage id={id} message={message} />;
  if (role === "bashExecution") return <ShellRun id={id} message={message} />;
  if (role === "toolResult") {
    return (
      <Fold
        id={id}
        class={`panel tool${message.isError ? " failed" : ""}`}
        open
        title={
          <>
            <b>{asText(message.toolName)}</b>
            <span class="fold-note">result</span>
          </>
        }
      >
        <ToolResult id={id} result={message} />
      </Fold>
    );
  }
  if (typeof message.summary === "string") return <Markdown text={message.summary} />;
  if (!["user", "assistant", "custom"].includes(role)) return <Code text={jsonText(message)} language="json" />;
  const ending = ENDINGS.get(asText(message.stopReason));
  return (
    <div class={`message role-${role}`}>
      {role === "custom" && (
        <header>
          <b>{asText(message.customType)}</b> {message.display === false && <span class="badge">hidden in Pi</span>}
        </header>
      )}
      {contentBlocks(message).map((block, index) => (
        <Block
          key={index}
          {...props}
          id={`${id} ${index}`}
          block={block}
        />
      ))}
      {ending && (
        <p class={`ending ${message.stopReason}`}>
          <b>{ending}</b> {asText(message.errorMessage)}
        </p>
      )}
    </div>
  );
}
