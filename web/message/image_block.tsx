import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { asText } from "../../features/_shared/stored_text.ts";
import type { ContentBlock } from "../../features/sessions/types.ts";
import { useRemembered } from "../lib/use_remembered.ts";
import { useLoadRest } from "./shortened.tsx";

const SAFE_TYPE = /^image\/(png|jpe?g|gif|webp|avif|bmp)$/i;

/** An image in a message. Its data is fetched when it is first shown, and a click enlarges it. */
export function ImageBlock({ id, block }: { id: string; block: ContentBlock }): JSX.Element {
  const [large, setLarge] = useRemembered(`image ${id}`, false);
  const loadRest = useLoadRest();
  const type = asText(block.mimeType);
  const data = asText(block.data);
  useEffect(() => loadRest?.(), []);
  if (!SAFE_TYPE.test(type) || !data || loadRest) return <p class="muted">[image: {type}]</p>;
  return (
    <button type="button" class="image" aria-expanded={large} onClick={() => setLarge(!large)}>
      <img src={`data:${type};base64,${data}`} alt={`Attached ${type}`} />
    </button>
  );
}
