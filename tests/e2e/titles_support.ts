import assert from "node:assert/strict";
import { type ConversationOptions, createConversation } from "../../scripts/support/claudian/conversation.ts";
import { titlesActivity } from "../../scripts/support/claudian/titles_probe.ts";
import { createHome, type Home, type HomeOptions, type Pi, type PiEvent, waitFor } from "../_support/mod.ts";
import { readEntries } from "../titles/vault_fixture.ts";

export { createConversation, titlesActivity };
export { titlesProbe } from "../../scripts/support/claudian/titles_probe.ts";

/** A home whose Pi logs the sync, so that a test can wait for a decision to do nothing. */
export const createTitlesHome = (options: HomeOptions = {}) =>
  createHome({ projectName: "my 笔记", env: { PI_CLAUDIAN_DEBUG: "1" }, ...options });

export const nameOf = async (pi: Pi) => (await pi.state()).sessionName;
export const rename = (pi: Pi, name: string) => pi.send({ type: "set_session_name", name });
export const dialogsOf = (pi: Pi) => pi.events.filter(({ method }) => method === "select" || method === "confirm");
export const warningsOf = (pi: Pi) => pi.notices.filter(({ level }) => level !== "info").map(({ message }) => message);

export const waitForName = (pi: Pi, name: string) =>
  waitFor(async () => await nameOf(pi) === name, () => `the name "${name}"\n${pi.stderr}`);

export const waitForLog = (pi: Pi, pattern: RegExp) =>
  waitFor(() => pattern.test(pi.stderr), () => `${pattern} in the log\n${pi.stderr}`);

export async function assertAtRest(pi: Pi) {
  const { timers, watchers } = await titlesActivity(pi);
  assert.deepEqual({ timers, watchers }, { timers: 0, watchers: 0 });
}

/** Answers each dialog with the next of `answers`; a function is called while the dialog is open. */
export function answering(answers: (string | (() => string | Promise<string>))[]) {
  return (_request: PiEvent) => {
    const answer = answers.shift();
    return typeof answer === "function" ? answer() : answer;
  };
}

/** A conversation of one turn, whose title has become Pi's name. */
export async function syncedConversation(home: Home, title: string, options: ConversationOptions = {}) {
  const chat = createConversation(home, options);
  await chat.send("Plan my garden. It is shady.");
  chat.generated(title);
  await waitForName(chat.pi, title);
  return chat;
}

/** The roles of the messages that Claudian shows: those among the last entry's ancestors. */
export function shownByClaudian(file: string) {
  const entries = readEntries(file);
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const roles: string[] = [];
  for (let entry = entries.at(-1); entry; entry = byId.get(entry.parentId)) {
    assert.notEqual(entry.type, "custom_message");
    if (entry.type === "custom") assert.notEqual(typeof entry.data, "object");
    const role = (entry.message as { role: string } | undefined)?.role;
    if (role === "user" || role === "assistant") roles.unshift(role);
  }
  return roles;
}
