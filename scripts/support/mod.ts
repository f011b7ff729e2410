// What tests, benches and the demo use to run real Pi against a scripted model.
export { type Benches, type BenchRow, budgetRow } from "./bench_row.ts";
export { PI_CLI, ROOT } from "./checkout.ts";
export { API_KEY, createHome, type Home, type HomeOptions } from "./create_home.ts";
export { installedPackage } from "./installed_package.ts";
export { interleavedMedians, measureNode, measureUsage, median, type ProcessUsage, timeMs } from "./measure.ts";
export { type Provider, startProvider } from "./provider/start_provider.ts";
export { type Api, APIS, type ProviderRequest, type Reply, type Script } from "./provider/types.ts";
export { runCli, startCli } from "./run_cli.ts";
export { samplePng, sampleText, seededRandom } from "./sample_content.ts";
export { runStandardSession, type StandardSession } from "./standard_session.ts";
export { type Pi, type PiEvent, runPiPrint, startPi } from "./start_pi.ts";
export { runOrThrow, runProcess, startProcess } from "./start_process.ts";
export { startView } from "./start_view.ts";
export { createTempFolder } from "./temp_folder.ts";
export { waitFor } from "./wait_for.ts";
