import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { highlight } from "./highlight.ts";

const PIECE_LENGTH = 20_000;
const LONG_LENGTH = 60_000;
// deno-lint-ignore no-control-regex
const TERMINAL_COLOUR = /\x1b\[[\d;]*[A-Za-z]/g;

function pieces(text: string): string[] {
  const found: string[] = [];
  for (let start = 0; start < text.length; start += found.at(-1)!.length) {
    const piece = text.slice(start, start + PIECE_LENGTH);
    found.push(piece.length < PIECE_LENGTH ? piece : piece.slice(0, piece.lastIndexOf("\n") + 1) || piece);
  }
  return found;
}

/** Code or plain text. A huge text scrolls in a box of its own, where only the pieces in view are laid out. */
export function Code({ text, language }: { text: string; language?: string }): JSX.Element {
  return useMemo(() => {
    const plain = text.replace(TERMINAL_COLOUR, "");
    if (plain.length > LONG_LENGTH) {
      return <pre class="code long" tabIndex={0}>{pieces(plain).map((piece, at) => <div key={at}>{piece}</div>)}</pre>;
    }
    const html = highlight(plain, language);
    // deno-lint-ignore react-no-danger -- highlight.js escapes the text.
    return html ? <pre class="code" dangerouslySetInnerHTML={{ __html: html }} /> : <pre class="code">{plain}</pre>;
  }, [text, language]);
}
