import { randomUUID } from "node:crypto";
import { errorMessage } from "../../_shared/error_message.ts";
import { excerpt } from "../../_shared/excerpt.ts";
import { formatDuration } from "../../_shared/parse_duration.ts";
import { terminalLine, terminalText } from "../../_shared/terminal_text.ts";
import { messageText } from "../../sessions/message_text.ts";
import type { Message } from "../../sessions/types.ts";
import type { PiModel, Registry } from "./choose_model.ts";
import { RECAP_INSTRUCTIONS } from "./recap_input.ts";

type Reply = Awaited<ReturnType<Registry["complete"]>>;

/** A recap or why there is none, with the reply if one came: a useless reply is billed too. */
export type Answer = { reply?: Reply } & ({ text: string } | { text?: undefined; failure: string });

const TIMEOUT_MS = 30_000;
// Far more than one line needs, because some models cannot be kept from thinking first.
const MAX_TOKENS = 1024;
const MAX_RECAP_LENGTH = 200;

/** The recap in a model's reply, without the thinking, label, markdown or quotes that models put around it. */
export function replyLine(reply: string): string {
  const lines = terminalText(reply.slice(0, 20_000).replace(/^\s*<think>[^]*?(?:<\/think>|$)/, "")).split("\n")
    .map((line) =>
      terminalLine(line)
        .replace(/^```.*|^(?:#+|[-*>]) |\*\*|`/g, "")
        .replace(/^(?:session )?(?:recap|summary) ?[:：] ?/i, "")
        .replace(/^["“「']([^"“”「」]*)["”」']$/, "$1")
    ).filter((line) => /[\p{L}\p{N}]/u.test(line));
  return excerpt(lines.find((line) => !/[:：]$/.test(line)) ?? lines[0] ?? "", MAX_RECAP_LENGTH);
}

function readReply(reply: Reply): Answer {
  if (reply.stopReason === "length") return { reply, failure: "the reply was cut off" };
  if (reply.stopReason !== "stop") {
    return { reply, failure: reply.errorMessage ?? `the reply ended with "${reply.stopReason}"` };
  }
  const text = replyLine(messageText(reply as unknown as Message));
  return text ? { reply, text } : { reply, failure: "the reply was empty" };
}

/** Asks for a recap of `input`. It never rejects, and ends in time even if a provider ignores the signal. */
export async function askModel(
  registry: Registry,
  model: PiModel,
  input: string,
  cancelled: AbortSignal,
  timeoutMs: number = TIMEOUT_MS,
): Promise<Answer> {
  const timeout = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<Answer>((resolve) => {
    timer = setTimeout(() => {
      resolve({ failure: `no reply within ${formatDuration(timeoutMs)}` });
      timeout.abort();
    }, timeoutMs).unref();
  });
  const context = {
    systemPrompt: RECAP_INSTRUCTIONS,
    messages: [{ role: "user" as const, content: input, timestamp: Date.now() }],
  };
  // As for Pi's own summaries: no cache write, and a routing id apart from the conversation's.
  const options = {
    signal: AbortSignal.any([cancelled, timeout.signal]),
    maxTokens: MAX_TOKENS,
    maxRetries: 0,
    cacheRetention: "none" as const,
    sessionId: randomUUID(),
  };
  try {
    // Pi before 0.86 has only `complete`, which later versions cannot use for a virtual model.
    const reply = registry.streamSimple?.(model, context, options).result() ??
      registry.complete(model, context, options);
    return await Promise.race([reply.then(readReply), late]);
  } catch (error) {
    return { failure: errorMessage(error) };
  } finally {
    clearTimeout(timer);
  }
}
