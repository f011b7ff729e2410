// Builds the package and installs it into the user's Pi.
import { join } from "node:path";
import { errorMessage } from "../features/_shared/error_message.ts";
import { agentFolder } from "../features/sessions/pi_folders.ts";
import { buildTarball } from "./packaging/build_tarball.ts";
import { installTarball } from "./packaging/install_tarball.ts";
import { refuseBesideReplaced } from "./packaging/replaced_packages.ts";
import { PI_CLI } from "./support/checkout.ts";
import { findProgram } from "./support/find_program.ts";
import { createTempFolder } from "./support/temp_folder.ts";

try {
  if (Deno.args.length > 0) throw new Error(`Cannot install: unexpected argument "${Deno.args[0]}"`);
  Deno.chdir(Deno.env.get("INIT_CWD") ?? ".");
  refuseBesideReplaced(agentFolder());
  using folder = createTempFolder();
  // The user's own Pi comes first: a newer one could migrate their settings.
  const usersPi = findProgram(Deno.build.os === "windows" ? "pi.cmd" : "pi");
  await installTarball(await buildTarball(folder.path), usersPi ? [usersPi] : ["node", PI_CLI], agentFolder());
  console.log(`Installed pi-logbook into ${agentFolder()}. Restart Pi, then try /trace-view.`);
  console.log(`The command is ${join(agentFolder(), "npm", "node_modules", ".bin", "pi-logbook")}`);
  console.log("To remove it: pi remove npm:pi-logbook");
} catch (error) {
  console.error(errorMessage(error));
  Deno.exitCode = 1;
}
