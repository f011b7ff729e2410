import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { isRecord } from "../../features/_shared/is_record.ts";
import { asText } from "../../features/_shared/stored_text.ts";
import { contentBlocks, messageText } from "../../features/sessions/message_text.ts";
import type { Message } from "../../features/sessions/types.ts";
import type { PartGroup } from "../../features/trace/server/call_parts.ts";
import { providerMessage } from "../../features/trace/server/provider_message.ts";
import { jsonText } from "../lib/json_text.ts";
import { useRemembered } from "../lib/use_remembered.ts";
import { MessageBody } from "../message/message_body.tsx";
import { Shortened } from "../message/shortened.tsx";
import { ToolResult } from "../message/tool_result.tsx";
import type { AskQuery } from "../session/ask.ts";
import { useSession } from "../session/session_store.ts";
import { useAnswer } from "../session/use_answer.ts";
import { Code } from "../ui/code.tsx";
import { CopyButton } from "../ui/copy_button.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { Pending } from "../ui/pending.tsx";

type Shape = PartGroup["shape"] | "json";

interface Props {
  source: AskQuery;
  shape: Shape;
  /** The value is asked for again when this changes. */
  version?: unknown;
  /** Shown when there is no such value. */
  missing?: JSX.Element;
}

const MODES = ["Rendered", "Raw", "JSON"] as const;

function asMessage(value: unknown, shape: Shape): Message {
  const record = isRecord(value) ? value : {};
  if (shape === "provider") return providerMessage(value);
  if (shape === "section") return { role: "system", content: asText(record.text) };
  if (shape !== "tool") return { ...record, role: asText(record.role) };
  const { name: _name, description, ...rest } = isRecord(record.function) ? record.function : record;
  const schema = rest.parameters ?? rest.input_schema ?? rest;
  return { role: "system", content: `${asText(description)}\n\n\`\`\`\`json\n${jsonText(schema)}\n\`\`\`\`` };
}

/** The Markdown source of a message, with its thinking and tool calls. */
function rawText(message: Message): string {
  const blocks = contentBlocks(message).map((block) => {
    if (block.type === "toolCall") return `${asText(block.name)}(${jsonText(block.arguments)})`;
    return asText(block.text) || asText(block.thinking) || `[${block.type}]`;
  });
  const sections = Object.values(isRecord(message.sections) ? message.sections : {}).map(asText);
  return [...blocks, ...sections].join("\n\n") || messageText(message);
}

function Rendered({ id, message }: { id: string; message: Message }): JSX.Element {
  if (message.role === "toolResult") return <ToolResult id={id} result={message} language="text" />;
  if (message.role === "system" && rawText(message)) return <Markdown text={rawText(message)} />;
  return <MessageBody id={id} message={message} />;
}

/** One value of a call, as rendered Markdown, raw Markdown or JSON, with copy. */
export function ValueView({ source, shape, version, missing }: Props): JSX.Element {
  const session = useSession();
  const id = JSON.stringify(source);
  const [wholeId, setWholeId] = useState<string>();
  const [mode, setMode] = useRemembered(
    `mode ${source.document} ${source.path}`,
    shape === "json" || source.document === "payload" ? "JSON" : "Rendered",
  );
  const { data, error, stale } = useAnswer("value", { ...source, full: wholeId === id ? 1 : undefined }, [version]);
  const textOf = (value: unknown): string => mode === "JSON" ? jsonText(value) : rawText(asMessage(value, shape));
  const text = useMemo(() => data && textOf(data.value), [data, mode]);
  if (!data) return <Pending error={error} />;
  if (missing && !data.value) return missing;
  return (
    <div class="value" aria-busy={stale}>
      {shape !== "json" && (
        <div class="value-bar">
          <div class="segments">
            {MODES.map((name) => (
              <button
                key={name}
                type="button"
                aria-pressed={name === mode}
                onClick={() => setMode(name)}
              >
                {name}
              </button>
            ))}
          </div>
          <CopyButton text={async () => textOf((await session.ask("value", { ...source, full: 1 })).value)} />
        </div>
      )}
      <Shortened clipped={data.clipped} load={() => Promise.resolve(setWholeId(id))}>
        {mode === "Rendered"
          ? <Rendered key={stale} id={id} message={asMessage(data.value, shape)} />
          : <Code text={text!} language={mode === "JSON" ? "json" : undefined} />}
      </Shortened>
    </div>
  );
}
