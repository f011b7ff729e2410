import { copyText } from "../../_shared/copy_text.ts";
import { assignedSecrets, looksRandom } from "./assigned_secrets.ts";
import { replacePrivateKeys } from "./private_keys.ts";
import { CREDENTIAL_NAME, MAY_HOLD_TOKEN, TOKEN_SHAPES } from "./secret_patterns.ts";

const MAX_LEARNT_SECRETS = 200;
const SHORT_TEXT = 64;
const MAX_CLEAN_TEXTS = 2000;
const MARKER_START = "[masked:";
// Images and signatures are long base64, in which a token's shape can occur by chance.
const BINARY = /^(?:data:[\w/+.-]+;base64,)?[A-Za-z0-9+/]{512}[A-Za-z0-9+/]*=*$/;
const SCHEMA_FIELDS = new Set(["parameters", "input_schema", "inputSchema", "parametersJsonSchema", "schema"]);

/** Replaces secrets with a marker such as `[masked:api-key]`, and counts them. */
export interface Masker {
  /** How many markers it has written. */
  readonly count: number;
  /** Adds a value to mask wherever it appears. */
  learn(secret: string): void;
  /** A text without its known secrets and token shapes. */
  text(text: string): string;
  /** The marker for a header or field that holds a credential, else `undefined`. */
  credential(name: string, text: string): string | undefined;
  /** A copy of parsed JSON without secrets, in its texts, keys and credential fields. */
  value<T>(value: T): T;
}

/** Whether a field holds a JSON Schema, where `password` names a property and holds no credential. */
export function isSchemaField(name: string): boolean {
  return SCHEMA_FIELDS.has(name);
}

// Local servers take keys such as "ollama" or "not-needed", and masking those would damage ordinary text.
const isDistinctive = (secret: string): boolean => secret.length >= 12 || (secret.length >= 8 && /\d/.test(secret));

function remember(texts: Set<string>, text: string): void {
  if (texts.size >= MAX_CLEAN_TEXTS) texts.clear();
  texts.add(text);
}

/** Creates a {@linkcode Masker} that also masks the given values. */
export function createMasker(secrets: Iterable<string> = []): Masker {
  let known: string[] = [];
  const met = new Set<string>();
  // Field names, roles and the like come by the dozen in each call.
  const cleanTexts = new Set<string>();
  const plainNames = new Set<string>();
  let count = 0;

  function marker(kind: string): string {
    count++;
    return `${MARKER_START}${kind}]`;
  }

  function learn(secret: string): void {
    if (!isDistinctive(secret) || known.includes(secret)) return;
    // Longest first, so that a secret that contains another is masked whole.
    known = [...known, secret].sort((a, b) => b.length - a.length);
    cleanTexts.clear();
  }

  function maskAssigned(original: string): string {
    let masked = "";
    let position = 0;
    for (const { start, end } of assignedSecrets(original)) {
      const secret = original.slice(start, end);
      // The model may well repeat it in a command, without its name.
      if (secret.length >= 12 && looksRandom(secret) && met.size < MAX_LEARNT_SECRETS) {
        met.add(copyText(secret));
        cleanTexts.clear();
      }
      masked += original.slice(position, start) + marker("credential");
      position = end;
    }
    return masked + original.slice(position);
  }

  function maskEach(secrets: Iterable<string>, kind: string, original: string): string {
    let masked = original;
    for (const secret of secrets) if (masked.includes(secret)) masked = masked.replaceAll(secret, () => marker(kind));
    return masked;
  }

  function maskToken(_: string, apiKey?: string, jwt?: string, header?: string, url?: string, user?: string): string {
    if (apiKey || jwt) return marker(apiKey ? "api-key" : "jwt");
    return header ? header + marker("credential") : (url ?? user) + marker("password");
  }

  function text(original: string): string {
    if (original.length > SHORT_TEXT) return scan(original);
    if (original.length < 8 || cleanTexts.has(original)) return original;
    const masked = scan(original);
    if (masked === original) remember(cleanTexts, original);
    return masked;
  }

  function scan(original: string): string {
    let masked = maskEach(known, "secret", original);
    if (masked.length > 512 && BINARY.test(masked)) return masked;
    if (MAY_HOLD_TOKEN.test(masked)) {
      masked = replacePrivateKeys(masked, () => marker("private-key")).replace(TOKEN_SHAPES, maskToken);
    }
    return maskEach(met, "credential", maskAssigned(masked));
  }

  function credential(name: string, content: string): string | undefined {
    if (plainNames.has(name)) return undefined;
    const isBareToken = name === "token";
    if (!isBareToken && !CREDENTIAL_NAME.test(name)) return void remember(plainNames, name);
    if (content === "" || content.startsWith(MARKER_START)) return undefined;
    const isMixed = content.length >= 8 && content.length <= 4096 && /^(?=.*\d)(?=.*[a-z])\S+$/i.test(content);
    // Parsers have tokens too.
    if (isBareToken && !(isMixed && content.length >= 16)) return undefined;
    // A compaction quotes tool arguments in prose, where no field name gives them away.
    if (isMixed && !/cookie/i.test(name) && known.length < MAX_LEARNT_SECRETS) learn(content);
    return marker("credential");
  }

  function value(item: unknown, name: string, inSchema: boolean): unknown {
    if (typeof item === "string") return (inSchema ? undefined : credential(name, item)) ?? text(item);
    if (typeof item !== "object" || item === null) return item;
    if (Array.isArray(item)) return item.map((child) => value(child, "", inSchema));
    return Object.fromEntries(
      Object.entries(item).map(([key, child]) => [text(key), value(child, key, inSchema || isSchemaField(key))]),
    );
  }

  for (const secret of secrets) learn(secret);
  return {
    get count(): number {
      return count;
    },
    learn,
    text,
    credential,
    value: <T>(item: T) => value(item, "", false) as T,
  };
}
