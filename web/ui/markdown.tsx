import type { Token } from "marked";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Code } from "./code.tsx";
import { markdownBlocks, renderMarkdown } from "./render_markdown.ts";

const MAX_LENGTH = 100_000;
// The parser takes quadratic time on a paragraph full of these, and recurses on each level of nesting.
const MAX_MARKS = 1000;
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-+*] |\d{1,9}[.)] )){30}/m;

function isQuickToParse(text: string): boolean {
  if (text.length > MAX_LENGTH || DEEP_NESTING.test(text)) return false;
  return text.split(/\n\s*\n/).every((paragraph) => (paragraph.match(/[*_~[<]/g)?.length ?? 0) <= MAX_MARKS);
}

function Block({ block }: { block: Token }): JSX.Element {
  const html = useMemo(() => renderMarkdown(block), [block.raw]);
  // deno-lint-ignore react-no-danger -- It is sanitised.
  return <div dangerouslySetInnerHTML={{ __html: html }} />;
}

/** Untrusted Markdown. While it streams, only the last block is drawn again, so a selection in the others stays. */
export function Markdown({ text }: { text: string }): JSX.Element {
  const blocks = useMemo(() => isQuickToParse(text) ? markdownBlocks(text) : undefined, [text]);
  if (!blocks) return <Code text={text} />;
  return <div class="markdown">{blocks.map((block, index) => <Block key={index} block={block} />)}</div>;
}
