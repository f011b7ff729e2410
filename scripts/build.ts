// Writes the npm package to dist/, and prints its path.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { buildTarball } from "./packaging/build_tarball.ts";
import { ROOT } from "./support/checkout.ts";

const dist = join(ROOT, "dist");
rmSync(dist, { recursive: true, force: true });
console.log(await buildTarball(dist));
