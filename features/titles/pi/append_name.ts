import { closeSync, constants, fstatSync, futimesSync, openSync } from "node:fs";
import { errorMessage } from "../../_shared/error_message.ts";
import type { ByteSource } from "../../sessions/byte_source.ts";
import { readAt } from "../../sessions/file_source.ts";
import { log } from "../titles_log.ts";
import { SYNC_MARK } from "./read_name_state.ts";
import { readTail } from "./read_tail.ts";
import { repairRace } from "./repair_race.ts";
import { writeNameEntry } from "./write_name_entry.ts";

const MAX_ATTEMPTS = 20;

/** Why a planned change was dropped. */
export const NAME_CHANGED = "its name changed after the plan was made";

/** The first `size` bytes of an open file, so that what is checked is the very file that is written. */
function openSource(descriptor: number, name: string, size: number): ByteSource {
  return { name, size: () => size, read: (offset, length) => readAt(descriptor, offset, length) };
}

function setTimes(descriptor: number, accessedMs: number, modifiedMs: number): void {
  try {
    futimesSync(descriptor, accessedMs / 1000, modifiedMs / 1000);
  } catch (error) {
    // Only a file's owner may set its times.
    log(`cannot set the modification time: ${errorMessage(error)}`);
  }
}

/**
 * Names a session that this process does not have open, by one entry after its true last one. `isStillWanted` is asked
 * last, with the file's size. Gives the reason when the session was not named, and throws when writing fails.
 */
export function appendName(file: string, name: string, isStillWanted: (size: number) => boolean): string | undefined {
  const descriptor = openSync(file, constants.O_RDWR | constants.O_APPEND);
  try {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const { size, atimeMs, mtimeMs } = fstatSync(descriptor);
      const tail = readTail(openSource(descriptor, file, size));
      if (!isStillWanted(size)) return NAME_CHANGED;
      if (typeof tail === "string") return tail;
      const end = writeNameEntry(descriptor, file, size, tail, { name, ...SYNC_MARK });
      if (end === undefined) continue;
      const meanwhile = (): string =>
        fstatSync(descriptor).size === end ? "nothing" : repairRace(descriptor, file, size, name);
      // `pi --continue` opens the file that was modified last, so a name must not count as a modification.
      if (meanwhile() === "nothing") setTimes(descriptor, atimeMs, mtimeMs);
      const piWrote = meanwhile();
      if (piWrote !== "nothing") setTimes(descriptor, Date.now(), Date.now());
      log(`appended the name ${JSON.stringify(name)} to ${file}`);
      return piWrote === "name" ? NAME_CHANGED : undefined;
    }
    return "another Pi keeps writing to it";
  } finally {
    closeSync(descriptor);
  }
}
