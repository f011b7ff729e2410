import type { JSX } from "preact";
import { Code } from "../ui/code.tsx";

const MAX_LINES = 2000;
const CLASSES: Record<string, string> = { "+": "added", "-": "removed" };

/** A diff in Pi's form, coloured, with its line numbers in a margin. */
export function DiffLines({ text }: { text: string }): JSX.Element {
  const lines = text.split("\n");
  if (lines.length > MAX_LINES) return <Code text={text} language="diff" />;
  const isNumbered = /^. *\d+ /.test(lines.find((line) => line[0] in CLASSES) ?? "") &&
    lines.every((line) => /^. *(\d+( |$)|\.\.\.$)/.test(line));
  return (
    <pre class="code diff">
      {lines.map((line, index) => {
        const [, number = "", rest] = (isNumbered ? /^. *(\d*) ?(.*)/s : /^.?() ?(.*)/s).exec(line)!;
        return (
          <div key={index} class={CLASSES[line[0]]}>
            {isNumbered && <span class="diff-number">{number}</span>}
            <span class="diff-sign">{line[0]}</span>
            <span>{rest}</span>
          </div>
        );
      })}
    </pre>
  );
}
