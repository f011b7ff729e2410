import { render } from "preact";
import { App } from "./app.tsx";
import { type Transport, TransportContext } from "./lib/transport.ts";

/** Runs the viewer in this document. */
export function startApp(transport: Transport): void {
  render(
    <TransportContext.Provider value={transport}>
      <App />
    </TransportContext.Provider>,
    document.body,
  );
}
