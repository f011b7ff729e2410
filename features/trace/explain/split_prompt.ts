import type { PromptSection } from "../types.ts";

/**
 * A system prompt by section. Pi wraps each but the preamble in a tag of its name. Reading the tags from the text also
 * works on a payload, and on a prompt that an extension has replaced with one string.
 */
export function splitPrompt(prompt: string): (PromptSection & { start: number })[] {
  const sections: (PromptSection & { start: number })[] = [];
  const uses = new Map<string, number>();
  const unclosed = new Set<string>();
  let position = 0;

  function take(name: string, end: number): void {
    const text = prompt.slice(position, end).replace(/^\n+/, "");
    if (text.trim()) {
      const use = (uses.get(name) ?? 0) + 1;
      uses.set(name, use);
      sections.push({ name: use > 1 ? `${name} (${use})` : name, text: text.trimEnd(), start: end - text.length });
    }
    position = end;
  }
  const takeUntagged = (end: number): void =>
    take(sections.length ? `after ${sections.at(-1)!.name}` : "preamble", end);

  for (const { 1: name, index } of prompt.matchAll(/^<([\w-]+)>$/gm)) {
    if (index < position || unclosed.has(name)) continue;
    const closing = `\n</${name}>`;
    const end = prompt.indexOf(closing, index);
    if (end < 0) unclosed.add(name);
    else {
      takeUntagged(index);
      take(name, end + closing.length);
    }
  }
  takeUntagged(prompt.length);
  return sections;
}

/** The name of the section that holds a position of a system prompt. */
export function sectionAt(prompt: string, position: number): string | undefined {
  return splitPrompt(prompt).findLast((section) => section.start <= position)?.name;
}
