// Not with `createPacer`, which needs Node: an exported page runs this too.
import { requestIndex } from "../explain/request_index.ts";
import type { Trace } from "../types.ts";

const SLICE_MS = 8;
// While the reader opens calls, the processor is better spent on those and on drawing them.
const GIVE_WAY_FOR_MS = 150;
const GIVE_WAY_PAUSE_MS = 32;

const readings = new WeakMap<Trace, Promise<void>>();
let givesWayUntil = 0;

/** Slows {@linkcode readRequests} down for a moment. */
export function giveWay(): void {
  givesWayUntil = performance.now() + GIVE_WAY_FOR_MS;
}

async function readInSlices(trace: Trace): Promise<void> {
  const index = requestIndex(trace);
  let sliceEnd = performance.now() + SLICE_MS;
  // The list of calls may be replaced during a pause.
  for (let position = 0; position < trace.calls.length; position++) {
    index.sent(trace.calls[position]);
    if (performance.now() < sliceEnd) continue;
    await new Promise((resolve) => setTimeout(resolve, performance.now() < givesWayUntil ? GIVE_WAY_PAUSE_MS : 0));
    sliceEnd = performance.now() + SLICE_MS;
  }
}

/** Reads every request, which is most of an explanation's work, with pauses in which other questions get a turn. */
export function readRequests(trace: Trace): Promise<void> {
  if (!readings.has(trace)) readings.set(trace, readInSlices(trace).finally(() => readings.delete(trace)));
  return readings.get(trace)!;
}
