// `npm start`: plays a coding session in real Pi against a scripted model, and serves its trace until Ctrl+C.
import { join } from "node:path";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { errorMessage } from "../features/_shared/error_message.ts";
import { type Demo, startDemo } from "./demo/start_demo.ts";
import { LOST_RULE } from "./demo/story.ts";
import type { Home } from "./support/mod.ts";

const HEAD_START_SECONDS = 5;
const WORD_DELAY_MS = 35;

/** A script that runs `pi-logbook` on the demo's sessions from any terminal. */
function writeCommand(home: Home): string {
  const script = `process.env.PI_CODING_AGENT_DIR = ${JSON.stringify(home.agent)};
await import(${JSON.stringify(pathToFileURL(home.cli))});
`;
  const path = home.write(join(home.path, "pi-logbook.mjs"), script);
  return `node ${/\s/.test(path) ? `"${path}"` : path}`;
}

async function present({ home, pi, play }: Demo, fast: boolean): Promise<never> {
  await pi.prompt("/trace-view");
  const [url] = await pi.waitForNotice(/http:\/\/\S+/);
  console.log(`\nViewer: ${url}\n`);
  if (!fast) {
    console.log(`Open it now to watch live. The session starts in ${HEAD_START_SECONDS} seconds.\n`);
    await sleep(HEAD_START_SECONDS * 1000);
  }
  const narrate = (step: string): void => console.log(`  - ${step}`);
  const { missedCall } = await play({ wordDelay: fast ? 0 : WORD_DELAY_MS, narrate });
  const command = writeCommand(home);
  const questions = [
    ["Why did the model break the rule?", `find?${new URLSearchParams({ q: LOST_RULE })}`, `find demo "${LOST_RULE}"`],
    ["Why did the cache miss, and what did it cost?", `calls/${missedCall}`, "cache demo"],
    ["What changed since the call before?", `calls/${missedCall}/changes`, `diff demo ${missedCall}`],
    ["What fills the context, and where did time and money go?", "overview", "stats demo"],
  ].map(([question, page, args]) => `${question}\n  ${new URL(`#/s/demo/${page}`, url)}\n  ${command} ${args}`);
  console.log(`
The session is over. Ask these in the viewer, or in another terminal.

${questions.join("\n\n")}

Still serving ${url}
Press Ctrl+C to stop and remove the scratch home.`);
  const { code, stderr } = await pi.exited;
  throw new Error(`Cannot keep serving: Pi exited with ${code}\n${stderr}`);
}

let stopping = false;
const stopped = new Promise<void>((resolve) => {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => {
      stopping = true;
      resolve();
    });
  }
});

try {
  const { fast = false } = parseArgs({ args: Deno.args, options: { fast: { type: "boolean" } } }).values;
  console.log("This is real Pi with pi-logbook, in a scratch home. The model is scripted: no API key, no cost.");
  console.log("Building and installing the package...");
  await using demo = await startDemo();
  await Promise.race([stopped, present(demo, fast)]);
} catch (error) {
  // Ctrl+C reaches Pi too, and its exit can be noticed before the signal is.
  await sleep(100);
  if (!stopping) {
    console.error(errorMessage(error));
    Deno.exit(1);
  }
}
Deno.exit(0);
