import { signal } from "@preact/signals";

/** Whether all thinking, and all tool output, is open unless the reader has closed it. */
export const unfolded = { thinking: signal(false), tools: signal(false) };
