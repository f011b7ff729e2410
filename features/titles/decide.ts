import { asName, isSameText } from "./title_text.ts";

/** What last happened to one pair of name and title: both were kept, the user was told, or the name replaced the title. */
export type PairHistory = "kept" | "told" | "pushed";

/** Everything that a sync decision rests on. */
export interface Situation {
  name: string;
  /** The sync wrote this name, not the user. */
  nameIsSynced: boolean;
  title: string;
  /** The title is a placeholder that Claudian is about to replace. */
  generating: boolean;
  history?: PairHistory;
  /** `user` is a rename or `/sync-title`. */
  trigger: "automatic" | "user" | "batch";
}

/** `conflict` and `reverted` are news to the user, and `told` is either of them once it has been said. */
export type Decision = "wait" | "to-pi" | "to-claudian" | "in-sync" | "kept" | "ask" | "conflict" | "reverted" | "told";

/** The one decision table, for every entry point. */
export function decide({ name, nameIsSynced, title, generating, history, trigger }: Situation): Decision {
  const hasTitle = asName(title) !== "";
  if (generating) return "wait";
  if (name === "") return hasTitle ? "to-pi" : "wait";
  if (isSameText(name, title)) return "in-sync";
  // Claudian would undo an automatic second write just as it undid the first.
  if (!hasTitle && (history === undefined || trigger !== "automatic")) return "to-claudian";
  if (nameIsSynced && history === undefined) return "to-pi";
  if (trigger === "user") return "ask";
  return history === "pushed" ? "reverted" : history ?? "conflict";
}
