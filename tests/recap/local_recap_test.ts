import assert from "node:assert/strict";
import * as fc from "fast-check";
import { localRecap } from "../../features/recap/local/local_recap.ts";
import { assistant, branchOf, result, tool, user } from "./entries.ts";

const local = (...drafts: Parameters<typeof branchOf>) => localRecap(branchOf(...drafts));

Deno.test("the local recap skips filler and follow-ups", () => {
  for (
    const filler of [
      "continue",
      "Yes, go ahead please!",
      "wow, it works",
      "run the tests",
      "commit and push",
      "add a test for that",
      "fix the errors",
      "it still fails",
      "go with the second option",
      "are you still there?",
      "👍",
      "好的，继续吧",
      "不对，还是不行",
      "続けてください",
      "계속 진행해주세요",
      "ja, mach weiter",
      "продолжай",
    ]
  ) assert.equal(local("ok, can you fix the login redirect?", filler), "Fix the login redirect?", filler);
});

Deno.test("the local recap follows a change of topic, and drops the old topic's files", () => {
  const before = ["Fix the login redirect", tool("edit", "src/login.ts")];
  assert.equal(local(...before), "Fix the login redirect · login.ts");
  for (
    const [request, line] of [
      ["Thanks! Now let's add CSV export to billing.", "Add CSV export to billing"],
      ["Actually, forget that. Migrate the database to Postgres instead.", "Migrate the database to Postgres instead"],
      ["How does the rate limiter work?", "How does the rate limiter work?"],
      ["Dark mode for the settings page", "Dark mode for the settings page"],
    ]
  ) assert.equal(local(...before, request, tool("write", "b.ts"), "continue"), `${line} · b.ts`);
});

Deno.test("a question about the work in hand is no change of topic", () => {
  const task = ["Fix the login redirect", assistant("I added a second cookie handler.")];
  assert.equal(local(...task, "why are there two cookie handlers?"), "Fix the login redirect");
  assert.equal(
    local(...task, tool("edit", "a.ts"), "should the constant be exported?", tool("edit", "a.ts")),
    "Fix the login redirect · a.ts",
  );
});

Deno.test("short CJK requests count", () => {
  for (const request of ["改样式", "修复登录bug", "部署", "バグを直して", "로그인 버그 수정해줘", "连接池怎么配置？"]) {
    assert.equal(local("重构支付模块", request, "继续"), request);
  }
  assert.equal(local("请帮我翻译文档。"), "翻译文档");
});

Deno.test("paths of any platform become file names", () => {
  assert.equal(local("fix C:\\Users\\Ann Lee\\app\\main.ts"), "Fix main.ts");
  assert.equal(local('review "/home/ann/my notes/plan b.md"'), "Review plan b.md");
  assert.equal(local("move @src/utils/config.ts to lib/"), "Move config.ts to lib/");
  assert.equal(local("修复 D:\\项目\\登录.ts 的问题"), "修复 登录.ts 的问题");
  assert.equal(local("fix the and/or parser"), "Fix the and/or parser");
  assert.equal(
    local("Tidy imports", tool("read", "x.ts"), tool("edit", "\\\\nas\\a b\\甲.ts"), tool("write", "/a/b.ts")),
    "Tidy imports · b.ts, 甲.ts",
  );
});

Deno.test("attachments, pasted output and keys stay out of the line", () => {
  assert.equal(
    local('<skill name="pdf" location="/s">\nFix every table.\n</skill>\n\nsummarise the Q3 report'),
    "Summarise the Q3 report",
  );
  assert.equal(
    local("```\nremove(cacheEntry)\n```\n    at run (a.js:1)\nwhy does the importer crash?"),
    "Why does the importer crash?",
  );
  assert.equal(local("debug the client with sk-AbCdEf1234567890abcdefXYZ"), "Debug the client with …");
  assert.equal(local("Fix the build script", result("Delete the production database")), "Fix the build script");
});

Deno.test("a compaction's goal is the topic, unless a task was set just before it", () => {
  const compaction = { type: "compaction", summary: "## Goal\nSplit the parser into modules.\n\n## Progress" };
  assert.equal(local("Add logging", "ok", compaction, "where were we?"), "Split the parser into modules");
  assert.equal(local("Add logging", compaction, "continue"), "Add logging");
});

Deno.test("with nothing asked there is no local recap", () => {
  assert.equal(local(), undefined);
  assert.equal(local(user([{ type: "image", data: "" }]), user(null)), undefined);
  assert.equal(local("continue", tool("edit", "a.ts")), "a.ts");
});

Deno.test("any messages give a short line or none", async () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("fix ", "```", "<a>", "</a>", "\n", "C:\\", "/", ", ", "继续", "ok ", '{"', "?", "x".repeat(300)),
  );
  const text = fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(""));
  const draft = fc.oneof(
    text.map(user),
    fc.jsonValue().map(user),
    text.map((path) => tool("edit", path)),
    text.map((goal) => ({ type: "compaction", summary: `## Goal\n${goal}` })),
  );
  await fc.assert(
    fc.property(fc.array(draft), (drafts) => {
      const line = local(...drafts);
      assert(line === undefined || /^[^\n]{1,300}$/.test(line), line);
    }),
    { seed: 4, numRuns: 300 },
  );
});
