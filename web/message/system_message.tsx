import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { isRecord } from "../../features/_shared/is_record.ts";
import { asText } from "../../features/_shared/stored_text.ts";
import { messageText } from "../../features/sessions/message_text.ts";
import type { Message } from "../../features/sessions/types.ts";
import { describeMessage, toolNames } from "../../features/trace/server/describe_message.ts";
import { Facts } from "../ui/facts.tsx";
import { Fold } from "../ui/fold.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { useLoadRest } from "./shortened.tsx";

const sectionText = (body: unknown): JSX.Element => body === null ? <i>removed</i> : <Markdown text={asText(body)} />;

function Changes({ message }: { message: Message }): JSX.Element {
  const loadRest = useLoadRest();
  useEffect(() => loadRest?.(), []);
  const text = messageText(message);
  const sections = Object.entries(isRecord(message.sections) ? message.sections : {});
  return (
    <Facts
      rows={{
        "Text": text && <Markdown text={text} />,
        ...Object.fromEntries(sections.map(([name, body]) => [name, sectionText(body)])),
        "Tools added": toolNames(message.toolsAdded).join(", "),
        "Tools removed": toolNames(message.toolsRemoved).join(", "),
      }}
    />
  );
}

/** A system message: the sections of the prompt and the tools that it sets or removes. */
export function SystemMessage({ id, message }: { id: string; message: Message }): JSX.Element {
  return (
    <Fold
      id={id}
      class="aside"
      title={
        <>
          <b>System prompt</b>
          <span class="fold-note">{describeMessage(message)}</span>
        </>
      }
    >
      <Changes message={message} />
    </Fold>
  );
}
