/** The package's version. `deno task release` checks it against both manifests. */
export const VERSION = "0.1.0";
