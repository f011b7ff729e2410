import { parentPort, workerData } from "node:worker_threads";
import { createApp } from "./create_app.ts";
import { listen } from "./listen.ts";
import { createSessionRegistry } from "./session_registry.ts";
import type { WorkerSettings } from "./start_live_viewer.ts";

const { port: firstPort, token } = workerData as WorkerSettings;
const sessions = createSessionRegistry({});
const { port } = await listen(createApp(sessions, token).fetch, firstPort);
parentPort!.on("message", sessions.take);
parentPort!.postMessage(port);
