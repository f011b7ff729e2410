import DOMPurify from "dompurify";
import { Marked, type Token } from "marked";
import { highlight } from "./highlight.ts";

const escape = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

const marked = new Marked({
  breaks: true,
  // Prompts are full of tags such as <skills>, which the reader must see as the model did.
  tokenizer: { html: () => undefined, tag: () => undefined },
  renderer: {
    image: ({ href, text }) => `<a href="${escape(href)}">[image: ${escape(text || href)}]</a>`,
    checkbox: ({ checked }) => checked ? "☑ " : "☐ ",
    code: ({ text, lang }) => `<pre class="code">${highlight(text, lang?.split(/\s/)[0]) ?? escape(text)}</pre>`,
  },
});

const POLICY = {
  ALLOWED_TAGS: "a blockquote br code del em h1 h2 h3 h4 h5 h6 hr li ol p pre span strong table tbody td th thead tr ul"
    .split(" "),
  ALLOWED_ATTR: ["href", "title", "class", "align", "start"],
  ADD_URI_SAFE_ATTR: ["align", "start"],
  ALLOWED_URI_REGEXP: /^(https?:\/\/|mailto:)/i,
};

DOMPurify.addHook("afterSanitizeAttributes", (element) => {
  if (!element.hasAttribute("href")) return;
  element.setAttribute("target", "_blank");
  element.setAttribute("rel", "noopener noreferrer");
});

/** The top-level blocks of a Markdown text. */
export function markdownBlocks(text: string): Token[] {
  return marked.lexer(text).filter(({ type }) => type !== "space");
}

/** A block as HTML that can neither run nor fetch anything. */
export function renderMarkdown(block: Token): string {
  return DOMPurify.sanitize(marked.parser([block]), POLICY);
}
