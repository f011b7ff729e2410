import { isRecord } from "../../_shared/is_record.ts";
import { entryMessages } from "../../sessions/context_at.ts";
import { contentBlocks } from "../../sessions/message_text.ts";
import type { Message } from "../../sessions/types.ts";
import { sentMessage } from "../explain/sent_message.ts";
import type { Trace } from "../types.ts";

const MARKER = /\[masked:[a-z-]+\]/g;
const KNOWN_KEY = "[masked:secret]";

/** What stood in `plain` where `masked` has a known key's marker. Gives nothing when the two differ in another way. */
function hiddenParts(plain: string, masked: string): string[] {
  if (!masked.includes(KNOWN_KEY)) return [];
  const [first, ...pieces] = masked.split(MARKER);
  if (!plain.startsWith(first)) return [];
  const parts: string[] = [];
  let start = first.length;
  for (const [index, piece] of pieces.entries()) {
    const end = index === pieces.length - 1 ? plain.length - piece.length : plain.indexOf(piece, start + 1);
    if (end <= start || !plain.startsWith(piece, end)) return [];
    parts.push(plain.slice(start, end));
    start = end + piece.length;
  }
  const markers = masked.match(MARKER)!;
  return parts.filter((part, index) => markers[index] === KNOWN_KEY && part !== KNOWN_KEY);
}

function* hiddenIn(plain: unknown, masked: unknown): Generator<string> {
  if (typeof plain === "string" && typeof masked === "string") yield* hiddenParts(plain, masked);
  else if (Array.isArray(plain) && Array.isArray(masked)) {
    for (const [index, item] of masked.entries()) yield* hiddenIn(plain[index], item);
  } else if (isRecord(plain) && isRecord(masked)) {
    for (const [key, child] of Object.entries(masked)) yield* hiddenIn(plain[key], child);
  }
}

const identity = (message: Message): string => `${message.timestamp} ${message.toolCallId}`;

/**
 * The secrets that were masked when the trace was recorded, read from the session's own copy of each message. That Pi
 * may have had keys in its environment which this process has never seen.
 */
export function recordedSecrets(trace: Trace): Set<string> {
  const saved = new Map<string, Message[]>();
  for (const message of trace.session.entries.flatMap(entryMessages)) {
    if (!saved.get(identity(message))?.push(message)) saved.set(identity(message), [message]);
  }
  const secrets = new Set<string>();
  const compared = new Set<Message>();
  for (const { number } of trace.calls.filter(({ masked }) => masked > 0)) {
    for (const message of [...trace.context(number)?.messages ?? [], trace.output(number)]) {
      if (!message || compared.has(message)) continue;
      compared.add(message);
      for (const plain of saved.get(identity(message)) ?? []) {
        const blocks = contentBlocks(sentMessage(plain) ?? plain);
        for (const secret of hiddenIn(blocks, contentBlocks(message))) secrets.add(secret);
      }
    }
  }
  return secrets;
}
