import assert from "node:assert/strict";
import { getModels } from "@earendil-works/pi-ai/compat";
import { askModel, replyLine } from "../../features/recap/model/ask_model.ts";
import { CANDIDATES } from "../../features/recap/model/candidates.ts";
import { chooseModel, modelName, type PiModel, type Registry } from "../../features/recap/model/choose_model.ts";
import { DEFAULT_SETTINGS } from "../../features/recap/settings.ts";
import { assistant, branchOf } from "./entries.ts";

Deno.test("every candidate is in Pi's catalog, but for the first, which older Pis list", () => {
  const missing = CANDIDATES.filter(([provider, id]) => !getModels(provider as never).some((model) => model.id === id));
  assert.deepEqual(missing, [["openai-codex", "gpt-5.4-mini"]]);
});

Deno.test("auto stays with the provider and the host that the conversation goes to", () => {
  const models = [
    { provider: "openai", id: "gpt-5.4-mini", baseUrl: "https://hosted.test/v1" },
    { provider: "openai", id: "large", baseUrl: "https://hosted.test/v1" },
    { provider: "openai", id: "llama", baseUrl: "http://local.test/v1" },
    { provider: "ollama", id: "qwen", baseUrl: "http://local.test/v1" },
    { provider: "router", id: "auto", api: "pi-virtual" },
  ] as PiModel[];
  const find = (provider: string, id: string) => models.find((model) => modelName(model) === `${provider}/${id}`);
  const registry = { find, hasConfiguredAuth: () => true } as unknown as Registry;
  const choose = (active: string, ...answeredBy: string[]) => {
    const branch = branchOf(...answeredBy.map((name) => assistant("ok", ...name.split("/"))));
    const choice = chooseModel(DEFAULT_SETTINGS, registry, models.find((model) => modelName(model) === active), branch);
    return choice.model && `${modelName(choice.model)}${choice.untried ? " untried" : ""}`;
  };
  assert.equal(choose("openai/large", "openai/large"), "openai/gpt-5.4-mini");
  assert.equal(choose("ollama/qwen", "openai/large", "ollama/qwen"), "ollama/qwen");
  assert.equal(choose("openai/llama", "openai/llama"), "openai/llama");
  assert.equal(choose("openai/large", "ollama/qwen"), "openai/gpt-5.4-mini untried");
  assert.equal(choose("openai/large", "openai/llama"), "openai/gpt-5.4-mini untried");
  assert.equal(choose("router/auto", "ollama/qwen"), "ollama/qwen");
  assert.equal(choose("router/auto", "openai/large"), "openai/gpt-5.4-mini");
  assert.equal(choose("none"), undefined);
});

Deno.test("a reply is reduced to its one line", () => {
  for (
    const reply of [
      '"Fixing login"',
      "**Recap:** Fixing login\n\nMore words",
      "<think>hm\nhm</think>\nFixing `login`",
      "Here is the recap:\n- Fixing login",
      "```text\nFixing login\n```",
      "\x1b]0;title\x07\x1b[31mFixing\x1b[0m \u202elogin\x07",
    ]
  ) assert.equal(replyLine(reply), "Fixing login");
  for (const reply of ["", " \n", "<think>never done", "..."]) assert.equal(replyLine(reply), "");
  assert.equal(replyLine("word ".repeat(500)).length, 200);
});

Deno.test("a call times out and is aborted, even when the provider ignores that", async () => {
  let signal: AbortSignal | undefined;
  const streamSimple = (_model: unknown, _context: unknown, options: { signal: AbortSignal }) => {
    signal = options.signal;
    return { result: () => new Promise(() => {}) };
  };
  // The timeout does not keep a process alive by itself.
  const keepAlive = setInterval(() => {}, 1000);
  const answer = await askModel({ streamSimple } as never, {} as PiModel, "x", new AbortController().signal, 5);
  clearInterval(keepAlive);
  assert.deepEqual(answer, { failure: "no reply within 5ms" });
  assert(signal?.aborted);
});
