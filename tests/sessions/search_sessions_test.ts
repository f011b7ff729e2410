import { Buffer } from "node:buffer";
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readSession, type SearchOptions, searchSessions } from "../../features/sessions/mod.ts";
import { matchesIn } from "../../features/sessions/byte_pattern.ts";
import { entryHit } from "../../features/sessions/search/entry_hit.ts";
import { phrasePatterns } from "../../features/sessions/search/phrase_patterns.ts";
import { createTempFolder } from "../_support/mod.ts";
import { jsonl, message, recap, sessionRows, sessionText } from "./session_fixture.ts";

async function search(text: string, phrase: string, options: SearchOptions = {}) {
  using folder = createTempFolder();
  folder.write("s.jsonl", text);
  return (await Array.fromAsync(searchSessions(phrase, { folders: [folder.path], ...options })))[0];
}

/** JSON as Python, PHP and Go write it, each escaping more than JavaScript does. */
const escapeMore = (json: string) =>
  json.replace(/[^\n -~]|[<>&]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`)
    .replaceAll("/", "\\/");

Deno.test("a phrase is found in any case, script, spacing and JSON spelling", async () => {
  const cases = [
    ["The Rate Limiter", "rate LIMITER"],
    ["修复提示缓存的问题", "提示缓存"],
    ["ПРИВЕТ, ΟΔΟΣ", "привет, οδος"],
    ["οδος", "ΟΔΟΣ"],
    ["Cafe\u0301 STRASSE", "CAFÉ straße"],
    ["한국어".normalize("NFD"), "한국어"],
    ['say "hi" in C:\\new\\table', '"hi" in c:\\new'],
    ["one\r\n\t two\u3000three", " one two three "],
    ["</a> & (b|c)* [$1]", "</a> & (b|c)* [$1]"],
    ["done 🎉 \x1b[0m", "🎉 \x1b"],
  ];
  for (const [text, phrase] of cases) {
    const file = sessionText([message("user", text)]);
    for (const saved of [file, escapeMore(file), `\ufeff${file.replaceAll("\n", "\r\n")}`, file.trim()]) {
      assert.equal((await search(saved, phrase))?.hits[0].entryId, "e1", phrase);
    }
  }
});

Deno.test("the byte pattern misses nothing that the text pattern finds", async () => {
  const text = fc.string({
    unit: fc.oneof(
      fc.string({ unit: "binary", maxLength: 1 }),
      fc.constantFrom(...'aÉßσ \n"\\/', "Key", "x_1", "缓", "🎉", "Й", "한"),
    ),
  });
  await fc.assert(
    fc.property(text, text.filter((phrase) => phrase.trim() !== ""), text, (before, phrase, after) => {
      const { inText, inJson } = phrasePatterns(phrase);
      assert.match(before + phrase + after, inText);
      for (const written of [phrase, phrase.toUpperCase(), phrase.toLowerCase(), phrase.normalize("NFD")]) {
        if (!inText.test(written)) continue;
        // The end of the bytes is never filtered, so the phrase must stay clear of it.
        const json = JSON.stringify(before + written + after) + ".".repeat(200);
        for (const saved of [json, escapeMore(json)]) {
          assert.equal([...matchesIn(Buffer.from(saved), inJson)].length, 1);
        }
      }
    }),
    { seed: 8, numRuns: 500 },
  );
});

Deno.test("the filter keeps every line that the byte pattern matches, wherever the phrase lies", async () => {
  const words = fc.array(fc.constantFrom(..."aab_é缓🎉/", " ", "ab", "aaaa"), {
    minLength: 1,
    maxLength: 30,
    size: "max",
  });
  const space = fc.string({ unit: fc.constantFrom(..." \n\t\r\u00a0\u3000"), minLength: 1, maxLength: 7 });
  const line = fc.record({
    space,
    padding: fc.nat(140),
    cut: fc.nat(),
    isUpper: fc.boolean(),
    isEscaped: fc.boolean(),
  });
  const phrases = fc.tuple(words, fc.constantFrom(2, 4, 6, 30))
    .map(([units, length]) => units.slice(0, length).join("")).filter((phrase) => phrase.trim() !== "");
  await fc.assert(
    fc.property(phrases, fc.array(line), (phrase, shapes) => {
      const lines = shapes.flatMap(({ space, padding, cut, isUpper, isEscaped }) => {
        const written = (isUpper ? phrase.toUpperCase() : phrase).replaceAll(" ", space);
        const nearMiss = written.slice(0, cut % written.length);
        return [nearMiss, nearMiss + written, written].map((text) => {
          const json = JSON.stringify(".".repeat(padding) + text);
          return `${isEscaped ? escapeMore(json) : json}\n`;
        });
      });
      const { inJson } = phrasePatterns(phrase);
      const bytes = Buffer.from(lines.join(""));
      assert.deepEqual(
        [...matchesIn(bytes, inJson)].map(([start, end]) => bytes.toString("utf8", start, end)),
        lines.filter((text) => inJson.regex.test(Buffer.from(text).toString("latin1"))),
      );
    }),
    { seed: 3, numRuns: 1000 },
  );
});

Deno.test("hits are the entries that a full read finds, under the same ids, in every format", async () => {
  const padding = fc.constantFrom(0, 0, 0, 20_000, 150_000);
  const text = fc.tuple(padding, fc.constantFrom("a Needle", "hay")).map(([size, end]) => `${"x".repeat(size)} ${end}`);
  await fc.assert(
    fc.asyncProperty(sessionRows(text), async (rows) => {
      using folder = createTempFolder();
      const file = folder.write("s.jsonl", jsonl(rows).replace("\n", "\nneedle, but not JSON\n\n"));
      const { entries } = readSession(file);
      const { inText } = phrasePatterns("needle");
      const kindOf = (entry: typeof entries[0]) => entryHit(entry, inText)?.kind;
      const name = entries.findLast(({ type }) => type === "session_info");
      const lastRecap = entries.findLast((entry) => kindOf(entry) === "recap");
      const expected = [
        ...(name && kindOf(name) ? [name] : []),
        ...entries.filter((entry) => entry === lastRecap || !["name", "recap", undefined].includes(kindOf(entry))),
      ];
      const results = searchSessions("needle", { folders: [folder.path], hitsPerSession: Infinity });
      const hits = (await Array.fromAsync(results)).flatMap((result) => result.hits);
      assert.deepEqual(hits.map(({ entryId }) => entryId), expected.map(({ id }) => id));
    }),
    { seed: 9, numRuns: 60 },
  );
});

Deno.test("every part that holds text is searched, and says what it is", async () => {
  const answer = (block: object) => message("assistant", "", { content: [block] });
  const text = sessionText([
    message("user", "needle"),
    message("assistant", "needle"),
    answer({ type: "thinking", thinking: "needle" }),
    answer({ type: "toolCall", name: "edit", arguments: { edits: [{ newText: "needle" }] } }),
    message("toolResult", "needle"),
    { type: "message", message: { role: "bashExecution", command: "ls", output: "needle" } },
    { type: "custom_message", content: "needle" },
    { type: "compaction", summary: "needle" },
    { type: "label", targetId: "e1", label: "needle" },
    recap("needle"),
    { type: "session_info", name: "needle" },
  ]);
  assert.equal(
    (await search(text, "needle", { hitsPerSession: 20 })).hits.map(({ kind }) => kind).join(),
    "name,user,assistant,thinking,tool call,tool result,shell,extension,summary,label,recap",
  );
  const { hits, hasMore } = await search(text, "needle", { hitsPerSession: 2 });
  assert.deepEqual([hits.map(({ entryId }) => entryId), hasMore], [["e11", "e1"], true]);
});

Deno.test("keys, ids, images, the system prompt and former names are no hits", async () => {
  const text = sessionText([
    message("system", "prompt"),
    message("user", "", { content: [{ type: "image", data: "AAAApixels" }] }),
    { type: "session_info", name: "former" },
    { type: "session_info", name: "now" },
    message("user", "a\nb"),
  ]);
  for (const phrase of ["parentId", "e2", "pixels", "prompt", "former", "nb", "\\n"]) {
    assert.equal(await search(text, phrase), undefined, phrase);
  }
});

Deno.test("a snippet is one line around the phrase, with no halved emoji", async () => {
  const { hits: [hit], firstPrompt } = await search(
    sessionText([message("user", "Start"), message("user", `${"😀".repeat(99)}\nNeedle\n${"😀".repeat(99)}`)]),
    "needle",
  );
  assert.match(`${hit.before}[${hit.match}]${hit.after}`, /^…😀+ \[Needle\] 😀+…$/u);
  assert.equal(firstPrompt, "Start");
});

Deno.test("a search gives results as it finds them, and stops when cancelled", async () => {
  using folder = createTempFolder();
  for (const id of ["a", "b"]) folder.write(`${id}.jsonl`, sessionText([message("user", "needle")], { id }));
  const stop = new AbortController();
  const results = searchSessions("needle", { folders: [folder.path], signal: stop.signal });
  assert.equal((await results.next()).value!.hits.length, 1);
  stop.abort();
  await assert.rejects(results.next(), { name: "AbortError" });
});

Deno.test("a blank or overlong phrase is refused, and the longest allowed works", async () => {
  await assert.rejects(search("", " \n"), /the text is empty/);
  await assert.rejects(search("", "x".repeat(1001)), /the limit is 1000/);
  const longest = "é 语 한 ".repeat(166);
  assert.equal((await search(sessionText([message("user", longest)]), longest)).hits.length, 1);
});
