import { errorMessage } from "../../_shared/error_message.ts";
import { writeAtomic } from "../../_shared/write_atomic.ts";
import { log } from "../titles_log.ts";
import { withTitle } from "./with_title.ts";
import { MAX_TITLE_LENGTH, type Meta } from "./read_meta.ts";

/** Replaces a meta's title and no other byte. `meta` must have been read in this same tick, or a save by Claudian is lost. */
export function writeTitle(meta: Meta, title: string): void {
  try {
    if (title.length > MAX_TITLE_LENGTH) throw new Error("the name is longer than 10,000 characters");
    writeAtomic(meta.path, withTitle(meta.text, title));
  } catch (error) {
    const reason = error instanceof RangeError ? "it nests too deep" : errorMessage(error);
    throw new Error(`Cannot write the title to "${meta.path}": ${reason}`, { cause: error });
  }
  log(`wrote the title ${JSON.stringify(title)} to ${meta.path}`);
}
