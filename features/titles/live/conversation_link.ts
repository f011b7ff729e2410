import { statSync } from "node:fs";
import { errorMessage } from "../../_shared/error_message.ts";
import { createPacer } from "../../_shared/pacer.ts";
import { type Claim, matchStrength, outranks, realPath, type SessionIdentity } from "../claudian/match_session.ts";
import { copyPaths, findCopies, listCopies, type MetaCopies } from "../claudian/meta_copies.ts";
import { readConversation } from "../claudian/read_conversation.ts";
import { type Meta, readMeta } from "../claudian/read_meta.ts";
import { log } from "../titles_log.ts";

/** The tie between the open session and its Claudian conversation. */
export interface ConversationLink {
  /** The matched meta's path, if there is one. */
  readonly path: string | undefined;
  /** Looks through the vault, reading only the metas that changed since the last look. */
  search(): Promise<void>;
  /** The matched meta as it is now, or nothing when it has gone or left this session. Throws when it is half-written. */
  read(): Meta | undefined;
}

function stampOf(copies: MetaCopies): string {
  return copyPaths(copies).map((path) => statSync(path)).map(({ ctimeMs, size }) => `${ctimeMs}:${size}`).join();
}

export function createConversationLink(vault: string, session: SessionIdentity, signal: AbortSignal): ConversationLink {
  const ruledOut = new Map<string, string>();
  let match: { id: string; path: string; copies: string } | undefined;
  // A sync tool or a checkout can take a meta away and bring it back.
  let vanished: typeof match;
  // A new session's file appears only with its first message.
  const identity = (): SessionIdentity => ({ id: session.id, file: realPath(session.file) });
  const matchOf = ({ id, path }: Meta, copies: MetaCopies): typeof match => ({
    id,
    path,
    copies: copyPaths(copies).join(),
  });

  return {
    get path(): string | undefined {
      return match?.path;
    },
    async search() {
      const self = identity();
      const pace = createPacer();
      let best: Claim | undefined;
      let reads = 0;
      for (const copies of listCopies(vault, (_folder, message) => log(message))) {
        await pace();
        if (signal.aborted) return;
        try {
          const stamp = stampOf(copies);
          if (ruledOut.get(copies.id) === stamp) continue;
          reads++;
          const meta = readConversation(vault, copies);
          const claim = meta && { strength: matchStrength(meta, self), lastActivityAt: meta.lastActivityAt };
          if (!meta || !claim?.strength) ruledOut.set(copies.id, stamp);
          else if (!best || outranks(claim, best)) [best, match] = [claim, matchOf(meta, copies)];
        } catch (error) {
          log(errorMessage(error));
        }
      }
      if (match) ruledOut.clear();
      log(`searched ${vault}, reading ${reads} conversations: ${match ? `matched ${match.path}` : "no match"}`);
    },
    read() {
      match ??= vanished;
      if (!match) return undefined;
      const copies = findCopies(vault, match.id);
      const meta = copyPaths(copies).join() === match.copies
        ? readMeta(vault, match.path)
        : readConversation(vault, copies);
      if (meta && matchStrength(meta, identity()) > 0) {
        match = matchOf(meta, copies);
        return meta;
      }
      vanished = copyPaths(copies).length === 0 ? match : undefined;
      log(`${match.path} is gone, or is no longer this session's`);
      return match = undefined;
    },
  };
}
