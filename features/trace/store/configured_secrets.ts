import { readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { agentFolder } from "../../sessions/pi_folders.ts";
import { CREDENTIAL_NAME } from "./secret_patterns.ts";

const SECRET_VARIABLE = /(?:API_?KEY|_TOKEN|_SECRET|PASSWORD|SECRET_(?:ACCESS_)?KEY|BEARER_TOKEN_\w+)$/i;
const AUTH_FIELD = /^(?:key|access|refresh)$/;
// Pi accepts comments in models.json, and a key in a comment or a broken file is still a key: so scan, not parse.
const TEXT_FIELD = /"([^"\\\n]+)"\s*:\s*"((?:[^"\\\n]|\\.)*)"/g;

/** The secrets in a configured value: itself without a scheme such as `Bearer`, or the variables that it names. */
export function secretsIn(configured: string): string[] {
  if (configured.startsWith("!")) return [];
  const named = (configured.match(/(?<=\$\{?)\w+/g) ?? []).flatMap((name) => process.env[name] ?? []);
  if (named.length > 0 || /^\$\{?\w+\}?$/.test(configured)) return named;
  return [configured.replace(/^(?:Bearer|Basic|Token) /i, "")];
}

function secretsInFile(name: string): string[] {
  let text: string;
  try {
    text = readFileSync(join(agentFolder(), name), "utf8");
  } catch {
    // Either file is optional, and Pi cannot use the keys of an unreadable one.
    return [];
  }
  return [...text.matchAll(TEXT_FIELD)].flatMap(([, field, value]) =>
    AUTH_FIELD.test(field) || CREDENTIAL_NAME.test(field) || SECRET_VARIABLE.test(field) ? secretsIn(value) : []
  );
}

/** The providers' keys in the environment and in Pi's `auth.json` and `models.json`. No command is run. */
export function configuredSecrets(): string[] {
  const variables = Object.keys(process.env).filter((name) => SECRET_VARIABLE.test(name));
  return [
    ...variables.map((name) => process.env[name]!),
    ...secretsInFile("auth.json"),
    ...secretsInFile("models.json"),
  ];
}
