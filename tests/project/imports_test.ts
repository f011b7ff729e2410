import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { ROOT } from "../_support/mod.ts";

const STATEMENT = /^(?:import|export)( type)?\s(?:[^"`;=]*?\bfrom )?"([^"]+)"|\bimport\("([^"]+)"\)/gm;

const imports = globSync(["*.ts", "{cli,features,web,scripts,tests}/**/*.{ts,tsx}"], { cwd: ROOT })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => !file.endsWith(".generated.ts"))
  .flatMap((from) =>
    [...readFileSync(join(ROOT, from), "utf8").matchAll(STATEMENT)].map(([, typeOnly, fixed, lazy]) => {
      const specifier = fixed ?? lazy;
      const local = specifier.startsWith(".");
      const to = local ? posix.join(posix.dirname(from), specifier) : specifier;
      return { from, to, local, value: !typeOnly };
    })
  );
type Import = typeof imports[number];

const isShipped = (file: string) => /^(mod\.ts|cli\.ts|cli\/|features\/)/.test(file);
const featureOf = (file: string) => /^features\/([^/]+)\//.exec(file)?.[1];
const packageOf = (specifier: string) => /^(@[^/]+\/)?[^/]+/.exec(specifier)![0];
const shipped = imports.filter(({ from }) => isShipped(from));

function assertNone(candidates: Import[], isWrong: (each: Import) => unknown) {
  assert.ok(candidates.length > 0);
  assert.deepEqual(candidates.filter(isWrong).map(({ from, to }) => `${from} -> ${to}`), []);
}

/** The files that `start` leads to through one or more of these imports. */
function reached(start: string[], edges: { from: string; to: string }[]) {
  const next = Map.groupBy(edges, ({ from }) => from);
  const found = new Set(start.flatMap((file) => next.get(file) ?? []).map(({ to }) => to));
  for (const file of found) for (const { to } of next.get(file) ?? []) found.add(to);
  return found;
}

Deno.test("imports run from entry files to features, and from there to sessions and _shared", () => {
  assertNone(shipped.filter(({ local }) => local), ({ from, to }) => {
    const [own, other] = [featureOf(from), featureOf(to)];
    if (!isShipped(to) || to.endsWith("/extension.ts")) return true;
    if (own === undefined || own === other || other === "_shared") return false;
    if (other === undefined || own === "_shared" || own === "sessions") return true;
    return other !== "sessions" && to !== `features/${other}/mod.ts`;
  });
});

Deno.test("no feature and no module depends on itself through others", () => {
  const features = shipped.map((each) => ({ ...each, from: featureOf(each.from)!, to: featureOf(each.to)! }))
    .filter(({ from, to }) => from && to && from !== to);
  const modules = shipped.filter(({ local, value }) => local && value);
  for (const edges of [features, modules]) assertNone(edges, ({ from, to }) => reached([to], edges).has(from));
});

Deno.test("tests use scripts, and nothing uses tests", () => {
  assertNone(imports, ({ from, to }) => to.startsWith("tests/") && !from.startsWith("tests/"));
});

Deno.test("nothing imports a value from Pi", () => {
  assertNone(shipped, ({ to, value }) => value && to.startsWith("@earendil-works/"));
});

Deno.test("the page runs nothing that needs Node", () => {
  const values = imports.filter(({ value }) => value);
  const page = values.map(({ from }) => from).filter((file) => file.startsWith("web/"));
  const inPage = new Set([...page, ...reached(page, values)]);
  assertNone(values.filter(({ from }) => inPage.has(from)), ({ to }) => to.startsWith("node:"));
});

Deno.test("the dependencies are exactly the packages that shipped code imports", () => {
  const used = shipped.filter(({ to, local }) => !local && !/^(node:|@earendil-works\/)/.test(to));
  assert.deepEqual([...new Set(used.map(({ to }) => packageOf(to)))].sort(), Object.keys(manifest.dependencies).sort());
});

Deno.test("the lock file names no registry", () => {
  assert.doesNotMatch(readFileSync(join(ROOT, "deno.lock"), "utf8"), /:\/\//);
});
