import type { RpcCommand, RpcResponse, RpcSessionState } from "@earendil-works/pi-coding-agent";
import type { Home } from "./create_home.ts";
import { piCommand, type PiOptions } from "./pi_command.ts";
import { type ProcessResult, runProcess, startProcess } from "./start_process.ts";
import { waitFor } from "./wait_for.ts";

/** A record that Pi wrote in RPC mode. */
export type PiEvent = { type: string } & Record<string, unknown>;

type ResponseData<Type> = Extract<RpcResponse, { command: Type; success: true }> extends { data: infer Data } ? Data
  : undefined;

export interface RpcOptions extends PiOptions {
  /** Answers a dialog: a boolean for `confirm`, a string for the others. Without an answer it is cancelled. */
  onDialog?(request: PiEvent): boolean | string | undefined | Promise<boolean | string | undefined>;
  /** Set to false where the events would fill the memory. */
  keepEvents?: boolean;
}

/** Real Pi in RPC mode. */
export interface Pi extends AsyncDisposable {
  pid: number;
  /** Every record but responses. */
  events: PiEvent[];
  /** What extensions passed to `notify`. */
  notices: { message: string; level: string }[];
  /** The lines of each widget that is showing, by its key. */
  widgets: Map<string, string[]>;
  readonly stderr: string;
  exited: Promise<ProcessResult>;
  /** Sends a command and gives its data. Throws if Pi refuses it. */
  send<Command extends RpcCommand>(command: Command): Promise<ResponseData<Command["type"]>>;
  /** Sends a prompt or a slash command, and waits until Pi has settled. */
  prompt(message: string, images?: Extract<RpcCommand, { type: "prompt" }>["images"]): Promise<void>;
  /** Runs a slash command, and gives what it notified, a line each. */
  command(line: string): Promise<string>;
  state(): Promise<RpcSessionState>;
  /** The first notice, past or to come, that matches. */
  waitForNotice(pattern: RegExp): Promise<RegExpExecArray>;
  /** Shuts Pi down in good order. */
  stop(): Promise<ProcessResult>;
  kill(signal?: NodeJS.Signals): Promise<ProcessResult>;
}

const DIALOGS = ["select", "confirm", "input", "editor"];

/** Starts Pi in RPC mode, and waits until it answers. */
export async function startPi(home: Home, options: RpcOptions = {}): Promise<Pi> {
  const [command, place] = piCommand(home, ["--mode", "rpc"], options);
  const { child, output, exited, kill } = startProcess(command, { ...place, keepStdout: false });
  const write = (record: object): unknown => child.stdin.write(`${JSON.stringify(record)}\n`);
  const responses = new Map<unknown, (response: PiEvent) => void>();
  let settled = Promise.withResolvers<void>();
  let lastId = 0;

  async function serveUi(request: PiEvent): Promise<void> {
    const { id, method, message, notifyType = "info", widgetKey, widgetLines } = request;
    if (method === "notify") pi.notices.push({ message: String(message), level: String(notifyType) });
    if (method === "setWidget" && widgetLines) pi.widgets.set(String(widgetKey), widgetLines as string[]);
    if (method === "setWidget" && !widgetLines) pi.widgets.delete(String(widgetKey));
    if (!DIALOGS.includes(String(method))) return;
    const answer = await options.onDialog?.(request);
    const field = answer === undefined ? "cancelled" : typeof answer === "boolean" ? "confirmed" : "value";
    write({ type: "extension_ui_response", id, [field]: answer ?? true });
  }

  function receive(event: PiEvent): void {
    if (event.type === "response") return responses.get(event.id)?.(event);
    if (options.keepEvents !== false) pi.events.push(event);
    if (event.type === "extension_ui_request") serveUi(event);
    if (event.type === "agent_settled") {
      settled.resolve();
      settled = Promise.withResolvers();
    }
  }

  // Not readline, which also splits at U+2028.
  let partial = "";
  child.stdout.on("data", (text: string) => {
    const lines = text.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop()!;
    for (const line of lines) receive(JSON.parse(line));
  });

  function whileAlive<T>(awaited: Promise<T>, what: string): Promise<T> {
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    const fail = (why: string): void => reject(new Error(`Cannot finish "${what}": ${why}\n${output.stderr}`));
    const timer = setTimeout(() => fail("Pi took over two minutes"), 120_000);
    awaited.then(resolve);
    exited.then(({ code }) => fail(`Pi exited with ${code}`), reject);
    return promise.finally(() => clearTimeout(timer));
  }

  const pi: Pi = {
    pid: child.pid!,
    events: [],
    notices: [],
    widgets: new Map(),
    get stderr() {
      return output.stderr;
    },
    exited,
    kill,
    async send(command) {
      const id = String(++lastId);
      write({ ...command, id });
      const response = await whileAlive(new Promise<PiEvent>((resolve) => responses.set(id, resolve)), command.type);
      responses.delete(id);
      if (!response.success) throw new Error(`Cannot run "${command.type}" in Pi: ${response.error}`);
      return response.data as never;
    },
    async prompt(message, images) {
      const done = settled.promise;
      // Pi 0.84 answers with no data, so there a slash command needs `send`.
      const answer = await pi.send({ type: "prompt", message, images });
      if (answer?.disposition !== "handled") await whileAlive(done, message.slice(0, 60));
    },
    async command(line) {
      const before = pi.notices.length;
      await pi.prompt(line);
      return pi.notices.slice(before).map(({ message }) => message).join("\n");
    },
    state: () => pi.send({ type: "get_state" }),
    waitForNotice: (pattern) =>
      waitFor(
        () => pi.notices.map(({ message }) => pattern.exec(message)).find(Boolean),
        () => `a notice like ${pattern} among ${JSON.stringify(pi.notices)}\n${output.stderr}`,
      ),
    async stop() {
      child.stdin.end();
      const timer = setTimeout(kill, 20_000);
      return await exited.finally(() => clearTimeout(timer));
    },
    [Symbol.asyncDispose]: async () => void await pi.stop(),
  };
  await home.use(pi).state();
  return pi;
}

/** Runs `pi -p PROMPT` to its end. */
export function runPiPrint(home: Home, prompt: string, options: PiOptions = {}): Promise<ProcessResult> {
  return runProcess(...piCommand(home, ["-p", prompt], options));
}
