import { batch, type Signal, signal } from "@preact/signals";
import type { SessionEntry } from "../../features/sessions/types.ts";
import type { Clipped } from "../../features/trace/server/clip_value.ts";
import type { Ask } from "./ask.ts";

/** The bodies of a session's entries, fetched when they are first looked at. An entry never changes. */
export interface EntryBodies {
  /** The body if it is here. A component that got none is drawn again when it comes. */
  get(id: string): Clipped<SessionEntry> | undefined;
  /** The entry with nothing cut. From then on `get` gives that too. */
  whole(id: string): Promise<SessionEntry>;
  offer(body: Clipped<SessionEntry>): void;
  /** Asks again for those that a lost connection withheld. */
  retry(): void;
}

const BATCH_SIZE = 50;

/** Creates empty {@linkcode EntryBodies}. */
export function createEntryBodies(ask: Ask): EntryBodies {
  const slots = new Map<string, Signal<Clipped<SessionEntry> | undefined>>();
  const wanted: string[] = [];
  const failed: string[] = [];

  function slot(id: string): Signal<Clipped<SessionEntry> | undefined> {
    if (!slots.has(id)) slots.set(id, signal(undefined));
    return slots.get(id)!;
  }

  function offer(body: Clipped<SessionEntry>): void {
    if (!slot(body.value.id).peek()) slot(body.value.id).value = body;
  }

  function fetchWanted(): void {
    while (wanted.length > 0) {
      const ids = wanted.splice(0, BATCH_SIZE);
      ask("entries", { ids: JSON.stringify(ids) }).then(
        (bodies) => batch(() => bodies.forEach(offer)),
        () => failed.push(...ids),
      );
    }
  }

  return {
    get(id) {
      if (!slots.has(id) && wanted.push(id) === 1) queueMicrotask(fetchWanted);
      return slot(id).value;
    },
    async whole(id) {
      const known = slot(id).peek();
      if (known && !known.clipped) return known.value;
      const body = await ask("value", { document: "entry", entry: id, full: 1 }) as Clipped<SessionEntry>;
      slot(id).value = body;
      return body.value;
    },
    offer,
    retry() {
      wanted.push(...failed.splice(0));
      fetchWanted();
    },
  };
}
