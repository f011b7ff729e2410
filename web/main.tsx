import { serverTransport } from "./lib/server_transport.ts";
import { startApp } from "./start_app.tsx";

startApp(serverTransport);
