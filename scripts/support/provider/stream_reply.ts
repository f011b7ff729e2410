import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Reply, WireEvent } from "./types.ts";

/** Sends a reply's events at the pace that it asks for, and ends the response as it asks. */
export async function streamReply(response: ServerResponse, events: WireEvent[], reply: Reply): Promise<void> {
  response.writeHead(200, { "content-type": "text/event-stream", ...reply.headers });
  const unfinished = reply.end === "drop" || reply.end === "hang";
  let pending = "";
  const flush = (): Promise<unknown> => {
    const text = pending || ":\n\n";
    pending = "";
    return new Promise((resolve) => response.write(text, resolve));
  };
  let words = 0;
  const holdIfDue = async (): Promise<void> => {
    if (reply.hold?.afterWords === words) await Promise.all([flush(), reply.hold.until]);
  };
  await holdIfDue();
  const sent = unfinished ? events.slice(0, events.findLastIndex((event) => event.word) + 1) : events;
  for (const { name, data, word } of sent) {
    if (word && reply.delay) await Promise.all([flush(), sleep(reply.delay)]);
    if (response.destroyed) return;
    pending += `${name ? `event: ${name}\n` : ""}data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`;
    if (word && ++words === reply.hold?.afterWords) await holdIfDue();
  }
  if (!unfinished) return void response.end(pending);
  await flush();
  // A half-close delivers the words already written, where a reset could discard them.
  if (reply.end === "drop") response.socket?.end();
}
