export interface SoakOptions {
  /** Decides every random choice. */
  seed: number;
  /** In place of the scenario's own number of rounds or kills. */
  rounds?: number;
}

/** What a file in `scripts/soak/` exports as `scenario`. */
export interface Scenario {
  /** Why it cannot run on this machine. */
  skip?: string | false;
  /** Prints what it saw, and throws at a fault. */
  run(options: SoakOptions): Promise<void>;
}
