import type { Message } from "../../sessions/types.ts";

// How Pi words a summary for the model. It is the only sign of one in a payload.
const COMPACTION_OPENING =
  "The conversation history before this point was compacted into the following summary:\n\n<summary>\n";
const BRANCH_OPENING = "The following is a summary of a branch that this conversation came back from:\n\n<summary>\n";

/** The words that open a user message that is really a summary. They tell a compaction's from a branch's. */
export function summaryOpening(text: string): string | undefined {
  return [COMPACTION_OPENING, BRANCH_OPENING].find((opening) => text.startsWith(opening));
}

function shellRunText({ command, output, cancelled, exitCode, truncated, fullOutputPath }: Message): string {
  return [
    `Ran \`${command}\`\n${output ? `\`\`\`\n${output}\n\`\`\`` : "(no output)"}`,
    cancelled ? "(command cancelled)" : exitCode ? `Command exited with code ${exitCode}` : "",
    truncated ? `[Output truncated${fullOutputPath ? `. Full output: ${fullOutputPath}` : ""}]` : "",
  ].filter(Boolean).join("\n\n");
}

/**
 * The fields of a Pi message that reach the model, or `undefined` for a message that does not. A system message counts
 * as the prompt and the tools that it sets.
 */
export function sentMessage(message: Message): Message | undefined {
  const { role, content, summary, toolCallId, toolName } = message;
  switch (role) {
    case "user":
    case "custom":
      return { role: "user", content };
    case "assistant":
      return message.stopReason === "error" || message.stopReason === "aborted" ? undefined : { role, content };
    case "toolResult":
      return { role, content, toolCallId, toolName };
    case "bashExecution":
      return message.excludeFromContext ? undefined : { role: "user", content: shellRunText(message) };
    case "compactionSummary":
      return { role: "user", content: `${COMPACTION_OPENING}${summary}\n</summary>` };
    case "branchSummary":
      return { role: "user", content: `${BRANCH_OPENING}${summary}</summary>` };
  }
}
