import type { JSX } from "preact";
import { contentBlocks, messageText } from "../../features/sessions/message_text.ts";
import type { Message } from "../../features/sessions/types.ts";
import { Code } from "../ui/code.tsx";
import { FirstLines } from "./first_lines.tsx";
import { ImageBlock } from "./image_block.tsx";

/** The text and images that a tool returned. */
export function ToolResult({ id, result, language }: { id: string; result: Message; language?: string }): JSX.Element {
  const images = contentBlocks(result).filter(({ type }) => type === "image");
  const text = messageText(result) || (images.length > 0 ? "" : "(no output)");
  return (
    <div class="tool-result">
      {text && (
        <FirstLines id={`${id} out`} text={text} lines={language ? 24 : 8}>
          {(shown) => <Code text={shown} language={language} />}
        </FirstLines>
      )}
      {images.map((block, index) => <ImageBlock key={index} id={`${id} ${index}`} block={block} />)}
    </div>
  );
}
