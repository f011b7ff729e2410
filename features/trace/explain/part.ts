/** What a piece of a request is. `tool` is a tool's definition; `summary` is a compaction's or a branch's. */
export type PartRole = "system" | "tool" | "user" | "assistant" | "toolResult" | "summary";

/** A piece of a request as it was read, in the same terms for every provider. */
export interface PartDraft {
  role: PartRole;
  /** The readable text, thinking and tool calls included. */
  text: string;
  /** What is sent but is not text: ids, signatures and image data. */
  opaque: string[];
  images: number;
  /** Of a tool's definition or result. */
  toolName?: string;
}

/** A piece of a request. Within one trace, equal parts are the same object. */
export interface Part {
  role: PartRole;
  text: string;
  images: number;
  toolName?: string;
  /** Estimated. */
  tokens: number;
}

// Pi's own estimate, but for CJK, which it would count at a quarter of its size.
const CHARACTERS_PER_TOKEN = 4;
const TOKENS_PER_IMAGE = 1200;
const CJK_RUNS = /[\u2e80-\ud7af]+/g;
// V8 hashes a longer string by its length alone, so versions of one long prompt would all collide.
const LONGEST_HASHED = 16_000;

/** A text's size in tokens, roughly. */
export function estimateTokens(text: string): number {
  const cjk = text.match(CJK_RUNS)?.reduce((sum, run) => sum + run.length, 0) ?? 0;
  return cjk + Math.ceil((text.length - cjk) / CHARACTERS_PER_TOKEN);
}

/** Makes the function that gives the one part for each distinct draft. */
export function createPartPool(): (draft: PartDraft) => Part {
  const stringIds = new Map<string, number>();
  const parts = new Map<string, Part>();

  function idOf(text: string): string {
    let id = "";
    for (let start = 0; start < text.length; start += LONGEST_HASHED) {
      const piece = text.slice(start, start + LONGEST_HASHED);
      let pieceId = stringIds.get(piece);
      if (pieceId === undefined) stringIds.set(piece, pieceId = stringIds.size);
      id += `${pieceId}.`;
    }
    return id;
  }

  return ({ role, text, opaque, images, toolName }) => {
    const key = `${role} ${idOf(text)} ${opaque.map(idOf)}`;
    let part = parts.get(key);
    if (!part) {
      const tokens = estimateTokens(text) + images * TOKENS_PER_IMAGE;
      parts.set(key, part = { role, text, images, toolName, tokens });
    }
    return part;
  };
}

export const sumTokens = (parts: readonly { tokens: number }[]): number =>
  parts.reduce((sum, part) => sum + part.tokens, 0);

/** A part's text for showing, with a line for each image. */
export const shownText = (part: Part): string => (part.text + "\n[image]".repeat(part.images)).replace(/^\n/, "");
