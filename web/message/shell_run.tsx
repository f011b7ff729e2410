import type { JSX } from "preact";
import { asText } from "../../features/_shared/stored_text.ts";
import type { Message } from "../../features/sessions/types.ts";
import { Code } from "../ui/code.tsx";
import { Fold } from "../ui/fold.tsx";
import { FirstLines } from "./first_lines.tsx";

/** A command that the user ran with `!`. */
export function ShellRun({ id, message }: { id: string; message: Message }): JSX.Element {
  const failed = typeof message.exitCode === "number" && message.exitCode !== 0;
  const title = (
    <>
      <b>$</b>
      <span class="tool-subject">{asText(message.command)}</span>
      {message.excludeFromContext === true && <span class="badge">not sent to the model</span>}
      {message.truncated === true && <span class="badge">truncated</span>}
      {message.cancelled === true && <span class="badge warn">cancelled</span>}
      {failed && <span class="badge bad">exit {String(message.exitCode)}</span>}
    </>
  );
  return (
    <Fold id={id} class="panel tool shell" open title={title}>
      <FirstLines id={id} text={asText(message.output) || "(no output)"} lines={10}>
        {(text) => <Code text={text} />}
      </FirstLines>
    </Fold>
  );
}
