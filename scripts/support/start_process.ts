import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";

export interface ProcessOptions {
  cwd?: string;
  /** The whole environment; by default this process's. */
  env?: Record<string, string | undefined>;
  /** The user and group to run as, which only root may choose. */
  uid?: number;
  gid?: number;
}

export interface ProcessResult {
  /** Null when a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

/** A child process and its output so far. Disposing of it kills it. */
export interface RunningProcess extends AsyncDisposable {
  child: ChildProcessWithoutNullStreams;
  output: ProcessResult;
  exited: Promise<ProcessResult>;
  kill(signal?: NodeJS.Signals): Promise<ProcessResult>;
}

export function startProcess(
  [program, ...args]: readonly string[],
  { keepStdout = true, ...options }: ProcessOptions & { keepStdout?: boolean } = {},
): RunningProcess {
  const child = spawn(program, args, options);
  const output: ProcessResult = { code: null, stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => keepStdout && (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => output.stderr += text);
  // A child that exits without reading its input is reported by its exit code.
  child.stdin.on("error", () => {});
  const exited = new Promise<ProcessResult>((resolve, reject) => {
    child.on("error", (error) => reject(new Error(`Cannot run "${program}": ${error.message}`)));
    child.on("close", (code) => resolve(Object.assign(output, { code })));
  });
  const kill = (signal: NodeJS.Signals = "SIGKILL"): Promise<ProcessResult> => {
    if (child.exitCode === null && child.signalCode === null) child.kill(signal);
    return exited;
  };
  return { child, output, exited, kill, [Symbol.asyncDispose]: async () => void await kill() };
}

/** Runs a command to its end, whatever its exit code. */
export function runProcess(
  command: readonly string[],
  { input, ...options }: ProcessOptions & { input?: string } = {},
): Promise<ProcessResult> {
  const { child, exited } = startProcess(command, options);
  child.stdin.end(input);
  return exited;
}

/** Runs a command that must succeed, and gives its stdout. */
export async function runOrThrow(command: readonly string[], options: ProcessOptions = {}): Promise<string> {
  const { code, stdout, stderr } = await runProcess(command, options);
  if (code !== 0) throw new Error(`Cannot run "${command.join(" ")}": it exited with ${code}\n${stdout}${stderr}`);
  return stdout;
}
