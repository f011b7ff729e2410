import assert from "node:assert/strict";
import * as fc from "fast-check";
import { createMasker } from "../../features/trace/store/mask.ts";
import { samplePng, sampleText } from "../_support/mod.ts";
import { readText, startWriter, writeCall, writePayloads } from "./written_trace.ts";

const UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const ALPHANUMERIC = `${UPPER}abcdefghijklmnopqrstuvwxyz`;
const random = (length: number, alphabet = ALPHANUMERIC) =>
  fc.string({ unit: fc.constantFrom(...alphabet), minLength: length, maxLength: length });
const after = (prefixes: string, rest: fc.Arbitrary<string>) =>
  prefixes.split(" ").map((prefix): [string, fc.Arbitrary<string>] => [prefix, rest.map((tail) => prefix + tail)]);

const API_KEYS = [
  ...after("sk-ant-api03- sk-proj- sk-svcacct- sk-admin- sk-or-v1- github_pat_", random(60, `${ALPHANUMERIC}_`)),
  ...after(
    "sk- sk_live_ sk_test_ rk_live_ ghp_ gho_ ghu_ ghs_ ghr_ xoxb-12- xoxp-12- xoxa- xoxe- xoxr- xoxs-",
    random(36),
  ),
  ...after("hf_ npm_ gsk_ r8_ whsec_ shpat_ dop_v1_ lin_api_ xai- pplx- csk- tvly-", random(36)),
  ...after("glpat- AIza ya29. GOCSPX- nvapi- pypi-AgE", random(44, `${ALPHANUMERIC}_-`)),
  ...after("AKIA ASIA", random(16, UPPER)),
  ...after("AGE-SECRET-KEY-1", random(58, UPPER)),
  ...after("SG.", fc.tuple(random(22), random(43)).map((parts) => parts.join("."))),
];
const BEFORE = fc.constantFrom(
  "",
  " ",
  "KEY=",
  '"',
  "a\n",
  "a\\n",
  "q=%20",
  "\x1b[31m",
  "\n-",
  "\n+",
  "鍵は",
  "(",
  ":",
);
const AFTER = fc.constantFrom("", " and more", '"', "\n", "\\n", ")", ",", "です");
const KEY = `ghp_${"a1B2".repeat(9)}`;

const mask = (text: string) => createMasker().text(text);

async function assertMasked(secret: fc.Arbitrary<string>, marker: string, [left, right] = ["", ""]) {
  await fc.assert(
    fc.property(BEFORE, secret, AFTER, (before, token, end) => {
      const masker = createMasker();
      assert.equal(
        masker.text(before + left + token + right + end),
        `${before}${left}[masked:${marker}]${right}${end}`,
      );
      assert.equal(masker.count, 1);
    }),
    { seed: 3, numRuns: 40 },
  );
}

Deno.test("each shape of API key is masked, and nothing around it", async () => {
  for (const [, key] of API_KEYS) await assertMasked(key, "api-key");
});

Deno.test("JWTs, credentials after a header's name and passwords in URLs are masked", async () => {
  await assertMasked(fc.tuple(random(20), random(40), random(43)).map(([a, b, c]) => `eyJ${a}.eyJ${b}.${c}`), "jwt");
  const names = [
    "Authorization: Bearer ",
    'authorization": "Basic ',
    "Authorization: token ",
    "x-api-key: ",
    "X-Api-Key: ",
    "X-API-Key: ",
    "x-goog-api-key: ",
    "aws_secret_access_key = ",
    "AWS_SECRET_ACCESS_KEY=",
  ];
  for (const name of names) await assertMasked(random(30).map((text) => `${text}7`), "credential", [name, ""]);
  const password = random(10, `${ALPHANUMERIC}!@:%`).map((text) => `p${text}`);
  for (const start of ["postgres://admin:", "redis://:", "https://me%40example.com:"]) {
    await assertMasked(password, "password", [start, "@db.example.com:5432/app"]);
  }
});

Deno.test("a value is masked by the name that a file or a command gives it", async () => {
  const value = random(22).map((text) => `a1b2${text}`);
  const forms = [
    ...["DB_PASSWORD=", "export JWT_SECRET=", "AZURE_OPENAI_API_KEY=", "OPENROUTER_KEY=", "CF_API_TOKEN="],
    ...["MYSQL_PWD=", "//host/:_authToken=", "password: ", "api_key = ", "authorization: bearer "],
    "https://hooks.slack.com/services/T0123ABCD/B0123ABCD/",
  ].map((left) => [left, "\n"]);
  forms.push(
    ['MISTRAL_API_KEY="', '"'],
    ['{"client_secret": "', '"}'],
    ['{\\"password\\":\\"', '\\"}'],
    ["apiKey: '", "',"],
    ["https://example.com/?cache_key=a&api_key=", "&page=2"],
    ["AccountName=a;AccountKey=", ";Suffix=b"],
  );
  for (const [left, right] of forms) await assertMasked(value, "credential", [` ${left}`, right]);
  await assertMasked(value.map((text) => `session=${text}; theme=dark`), "credential", ["-H 'Cookie: ", "'"]);
  await assertMasked(value, "password", ["curl -s -u admin:", " https://example.com"]);
  assert.equal(
    mask("DB_PASS=hunter2\nPGPASSWORD=horse&battery"),
    "DB_PASS=[masked:credential]\nPGPASSWORD=[masked:credential]",
  );
});

Deno.test("a value that was met under its name is masked without it too", () => {
  const masker = createMasker();
  assert.equal(masker.text("DB_PASSWORD=Zq8vN3xT7mWp"), "DB_PASSWORD=[masked:credential]");
  assert.equal(masker.text("mysql -pZq8vN3xT7mWp"), "mysql -p[masked:credential]");
});

Deno.test("a private key is masked whole, also when it is quoted, numbered or cut off", () => {
  const lines = samplePng(1).toString("base64").slice(100, 484).match(/.{64}/g)!;
  for (const kind of ["", "RSA ", "EC ", "OPENSSH ", "ENCRYPTED "]) {
    const edge = (word: string) => `-----${word} ${kind}PRIVATE KEY-----`;
    for (const newline of ["\n", "\r\n", "\\n", "\n  12\t", "\n+"]) {
      const body = [edge("BEGIN"), ...lines].join(newline);
      assert.equal(mask(`Key: ${body}${newline}${edge("END")} done`), "Key: [masked:private-key] done");
      assert.equal(mask(`Key: ${body}\n[Output cut here]`), "Key: [masked:private-key]\n[Output cut here]");
      const tail = [...lines, "QUJD==", edge("END")].join(newline);
      assert.equal(mask(`[Last lines]\n${tail} done`), "[Last lines]\n[masked:private-key] done");
    }
  }
});

Deno.test("ordinary text, code, placeholders and images stay as they are", () => {
  const texts = [
    sampleText(1, 20_000),
    "const token = base64UrlEncodedToken2;\nlogin(password=hashed_password2)\nsecret = sha256_digest_of_value\n",
    'password: "Enter password", apiKey: config.oauth2.apiKey, secret: base64EncodedSecret,\ntoken: Uint8ArrayConstructor;',
    "DB_PASSWORD=${DB_PASSWORD} API_KEY=<your-api-key-1> PWD=/home/user1/project OLDPWD=/tmp/a1 MAX_TOKEN=4096",
    'DB_PASSWORD=os.getenv("PW")\nAPI_KEY=your-api-key-goes-here\nPRIVATE_KEY=~/.ssh/id_ed25519_work2\nCACHE_KEY=build-2024-10-linux-x64',
    "docker run -u 1000:1000 image; curl -u admin:$PASSWORD https://example.com; document.cookie = name=value",
    "task-management-and-scheduling-service-2024 risk-assessment0123456789abcdefghij",
    "pip install sk-learn-compatible-estimators-for-everyone",
    "npm_config_registry npm_package_dependencies_typescript hf_hub_download",
    "Authorization: Bearer ${TOKEN}, Bearer <token>, Bearer YOUR_ACCESS_TOKEN_HERE, Bearer authentication",
    "postgres://user:${PASSWORD}@host https://user:****@host https://example.com:8080/a@b http://localhost:3000?u=a@b",
    "git@github.com:org/repo.git ssh://git@host:22/repo https://registry.example/@scope/name",
    'if (pem.startsWith("-----BEGIN PRIVATE KEY-----")) return pem.split("-----END PRIVATE KEY-----");',
    "9fceb02d0ae598e95dc970b74767f19372d61af8 01a2d779-2ec1-756e-b978-61063033fc81 password: string",
    `${"QUJD".repeat(200)}/AKIA${"A".repeat(16)}+${"QUJD".repeat(200)}`,
    `data:image/png;base64,${samplePng(2).toString("base64")}`,
  ];
  const masker = createMasker(["ollama", "not-needed", ""]);
  for (const text of [...texts, "ollama is not-needed"]) assert.equal(masker.text(text), text);
  assert.equal(masker.count, 0);
});

Deno.test("a known key is masked wherever it stands, and masking twice changes nothing", async () => {
  await fc.assert(
    fc.property(random(20), fc.string(), fc.string(), (secret, before, end) => {
      const masker = createMasker([secret, `${secret}.longer`]);
      const masked = masker.text(`${before}${secret}${end} ${secret}.longer ${KEY} ftp://a:b1@c`);
      assert.ok(!masked.includes(secret));
      assert.ok(masked.endsWith(" [masked:secret] [masked:api-key] ftp://a:[masked:password]@c"));
      assert.deepEqual([masker.text(masked), masker.count], [masked, 4]);
    }),
    { seed: 4 },
  );
});

Deno.test("no secret reaches a trace from any place in a request, and each is counted once", () => {
  const long = sampleText(1, 900);
  const payload = {
    [KEY]: 1,
    metadata: { api_key: "plain", Authorization: "Custom abc", token: "comma" },
    messages: [`${long} ${KEY}`, { arguments: JSON.stringify({ password: "hunter2", command: `echo ${KEY}` }) }],
  };
  const text = writePayloads([payload, payload]);
  assert.doesNotMatch(text, /ghp_|hunter2|plain|Custom/);
  const trace = readText(text);
  assert.deepEqual(trace.payload(2), {
    "[masked:api-key]": 1,
    metadata: { api_key: "[masked:credential]", Authorization: "[masked:credential]", token: "comma" },
    messages: [`${long} [masked:api-key]`, {
      arguments: '{"password":"[masked:credential]","command":"echo [masked:api-key]"}',
    }],
  });
  assert.deepEqual(trace.calls.map((call) => call.masked), [6, 0]);
});

Deno.test("no secret reaches a trace from a header, an error, an answer or a summary", () => {
  const writer = startWriter();
  const said = [{ role: "user", content: KEY }];
  writer.summary("w-0", { messagesToSummarize: said, turnPrefixMessages: said, customInstructions: KEY });
  writer.call({ id: "w-1", kind: "compaction", source: "captured", startedAt: 1, prompt: KEY, summaryId: "w-0" });
  writer.attempt("w-1", { at: 1, status: 401, headers: { "set-cookie": "ghp_", "x-echo": KEY } });
  writer.end("w-1", { status: "error", error: KEY, toolNames: [KEY], usage: null, output: said[0] });
  writer.summaryEnd("w-0", { summary: KEY, error: KEY });
  const text = writer.take();
  assert.doesNotMatch(text, /ghp_/);
  assert.equal(readText(text).call(1).masked, text.split("[masked:").length - 1);
});

Deno.test("a tool's schema stays whole in every API's form", () => {
  const schema = {
    type: "object",
    properties: { password: { type: "string" } },
    default: { password: "none", secret: "x" },
  };
  const tools = ["parameters", "input_schema", "parametersJsonSchema"].map((field) => ({
    name: "login",
    [field]: schema,
  }));
  const payload = { tools, max_tokens: 5, prompt_cache_key: "01a2d779-2ec1" };
  const trace = readText(writeCall(startWriter(), 1, { payload }));
  assert.deepEqual([trace.payload(1), trace.call(1).masked], [payload, 0]);
  assert.deepEqual(createMasker().value(payload), payload);
});

// A pattern that took quadratic time would need hours here.
Deno.test("megabytes of near misses are masked in one pass", () => {
  const misses = [
    "sk-",
    "sk-a-",
    " eyJaaaaaaaa",
    "eyJ",
    "://a:",
    "://",
    "Bearer a",
    "\\nsk-a",
    "-----BEGIN PRIVATE KEY-----",
    "A",
    "key=",
    "PASSWORD=$",
    "cookie: a=",
    " -u a:",
    "-----END PRIVATE KEY-----",
  ];
  for (const miss of misses) {
    const text = `eyJ ${miss.repeat(2_000_000 / miss.length)} `;
    assert.ok(!mask(text + KEY).includes(KEY), miss);
  }
});
