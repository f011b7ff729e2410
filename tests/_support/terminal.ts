import { join } from "node:path";
import { type Home, runOrThrow, runProcess, waitFor } from "../../scripts/support/mod.ts";
import { piCommand, type PiOptions } from "../../scripts/support/pi_command.ts";
import { findProgram } from "../../scripts/support/find_program.ts";
import { testNeeding } from "./test_needing.ts";

interface Size {
  columns?: number;
  rows?: number;
}

/** A program in a real terminal. When it ends, the screen stays and shows `[exited with N]`. */
export interface Terminal extends AsyncDisposable {
  /** What the screen shows; with `colors`, its escape codes too. */
  screen(options?: { colors?: boolean }): Promise<string>;
  /** Waits until the screen shows something, and gives the screen. */
  waitForText(text: string | RegExp): Promise<string>;
  type(text: string): Promise<void>;
  /** Presses keys by tmux's names for them: `Enter`, `Tab`, `Escape`, `C-c`. */
  press(...keys: string[]): Promise<void>;
  /** Types a line and presses Enter. */
  submit(line: string): Promise<void>;
  resize(columns: number, rows: number): Promise<void>;
  /** Any other tmux command. */
  tmux(...args: string[]): Promise<string>;
}

/** Registers a test that needs tmux. */
export function terminalTest(name: string, fn: (t: Deno.TestContext) => Promise<void>): void {
  testNeeding(findProgram("tmux"), "needs tmux: sudo apt-get install tmux", name, fn);
}

/** Runs a command in a tmux server of its own, which the home ends at the latest. */
export async function startTerminal(
  home: Home,
  command: readonly string[],
  { columns = 100, rows = 30, cwd = home.project, env }: Size & Pick<PiOptions, "cwd" | "env"> = {},
): Promise<Terminal> {
  const client = ["tmux", "-u", "-f", "/dev/null", "-S", join(home.path, `tmux-${crypto.randomUUID().slice(0, 8)}`)];
  const place = { cwd, env: { ...home.env, ...env } };
  const tmux = (...args: string[]): Promise<string> => runOrThrow([...client, ...args], place);
  const shell = ["sh", "-c", 'trap : INT; "$@"; echo "[exited with $?]"; exec cat', "sh"];
  await tmux("new-session", "-d", "-x", String(columns), "-y", String(rows), ...shell, ...command);
  const terminal: Terminal = {
    tmux,
    screen: ({ colors } = {}) => tmux("capture-pane", colors ? "-pe" : "-p"),
    async waitForText(text) {
      let screen = "";
      await waitFor(async () => {
        screen = await terminal.screen();
        return typeof text === "string" ? screen.includes(text) : text.test(screen);
      }, () => `${text} on this screen:\n${screen}`);
      return screen;
    },
    type: (text) => terminal.press("-l", "--", text),
    press: async (...keys) => void await tmux("send-keys", ...keys),
    async submit(line) {
      await terminal.type(line);
      await terminal.press("Enter");
    },
    resize: async (columns, rows) => void await tmux("resize-window", "-x", String(columns), "-y", String(rows)),
    [Symbol.asyncDispose]: async () => void await runProcess([...client, "kill-server"], place),
  };
  return home.use(terminal);
}

/** Starts Pi's TUI, and waits until its extensions have started. */
export async function startPiTui(home: Home, options: PiOptions & Size = {}): Promise<Terminal> {
  const ready = `export default (pi) => pi.on("resources_discover", (_, ctx) => ctx.ui.setStatus("test", "[ready]"));`;
  const [command, place] = piCommand(home, [], { ...options, extensions: [ready, ...options.extensions ?? []] });
  const terminal = await startTerminal(home, command, { ...options, ...place });
  await terminal.waitForText("[ready]");
  return terminal;
}
