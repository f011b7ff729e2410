// The scanners on npm run hundreds of patterns one by one, or asynchronously. This runs inside every model call, so it
// is one pass over only those shapes that cannot be anything but a secret.

const API_KEYS = [
  /sk-(?:ant|proj|svcacct|admin|or)-[\w-]{20,}/,
  /sk-(?=[\w-]{0,200}[A-Za-z0-9]{20})[\w-]{20,}/,
  /[sr]k_(?:live|test)_[A-Za-z0-9]{16,}/,
  /gh[pousr]_[A-Za-z0-9]{30,}/,
  /github_pat_\w{40,}/,
  /glpat-[\w-]{20,}/,
  /(?:AKIA|ASIA)[A-Z0-9]{16}(?![A-Za-z0-9])/,
  /AIza[\w-]{35,}/,
  /ya29\.[\w.-]{30,}/,
  /GOCSPX-[\w-]{24,}/,
  /xox[abeprs]-[A-Za-z0-9-]{10,}/,
  /(?:hf|npm|gsk|r8|whsec|shpat|dop_v1|lin_api)_[A-Za-z0-9]{30,}/,
  /(?:xai|pplx|csk|tvly)-[A-Za-z0-9]{30,}/,
  /(?:nvapi-|pypi-AgE)[\w-]{40,}/,
  /SG\.[\w-]{22}\.[\w-]{43}/,
  /AGE-SECRET-KEY-1[A-Z0-9]{50,}/,
].map((pattern) => pattern.source).join("|");

// A token starts a word, or follows an escape such as \n, %20 or a colour code.
const TOKEN_START = String.raw`(?:(?<![\w-])|(?<=\\[nrt]|%[0-9A-F]{2}|\[[0-9;]{0,8}m|(?:^|\n)-))`;
const JWT = String.raw`eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*`;
const HEADER_NAME = String
  .raw`[Bb]earer |hooks\.slack\.com/services/T\w{6,14}/B\w{6,14}/|[Aa]uthorization["']?: ?["']?(?:Basic|[Tt]oken) |[Xx]-(?:[Gg]oog-)?(?:[Aa]pi|API)-[Kk]ey["']?: ?["']?` +
  String.raw`|(?:aws_secret_access_key|AWS_SECRET_ACCESS_KEY)["']? ?[=:] ?["']?`;
const HEADER_VALUE = String.raw`(?=[\w.~+/-]{0,200}[\d=])[\w.~+/-]{15,}=*`;
// Neither a port followed by a query, nor a placeholder such as ${PASSWORD}.
const URL_PASSWORD = String.raw`(?!\d+[?#,;]|[$%{*]|\[masked)[^\s/"'<>\\]{1,256}(?=@[\w\[])`;
const CURL_PASSWORD = String
  .raw`( (?:-u|--user) ["']?[\w.@-]{1,64}:)(?<=curl [^\n]{0,500})(?![$%{*<[])[^\s"'\\]{1,256}`;

/** Groups: 1 an API key, 2 a JWT, 3 a header's name (its value follows), 4 and 5 what comes before a password. */
export const TOKEN_SHAPES: RegExp = new RegExp(
  String
    .raw`${TOKEN_START}(?:(${API_KEYS})|(${JWT})|(${HEADER_NAME})${HEADER_VALUE})|(://[^\s/:@"'<>]{0,128}:)${URL_PASSWORD}|${CURL_PASSWORD}`,
  "g",
);

// A piece of every shape, up to its rarest character. Finding that one and looking back is four times quicker.
const RARE_CHARACTER = "[-_./2AJPXxz]";
const CLUES = String
  .raw`(?:sk|pat|xai|pplx|tvly|api|pypi|-KEY)-|(?:k|gh[pousr]|pat|hf|npm|r8|whsec|_v1|_api|access|ACCESS)_` +
  String.raw`|(?:SG|slack)\.|://|ya2|A[KS]IA|eyJ|GOCSPX|xox|AIz|uthoriz|PRIVA`;

/** Matches wherever a shape here or a private key does. It is many times quicker, and most texts have no match. */
export const MAY_HOLD_TOKEN: RegExp = new RegExp(`${RARE_CHARACTER}(?<=${CLUES})|-(?:u |user |[Kk]ey)|[Bb]earer `);

/** The name of a header or field whose text is a credential, whatever it looks like. */
export const CREDENTIAL_NAME: RegExp =
  /(?:^|[-_])(?:authorization|cookie|api[-_]?key|pass(?:word|wd|phrase)|(?:client[-_]?)?secret|(?:private|secret[-_]?access)[-_]?key|(?:access|refresh|auth|authorization|bearer|id|session|security)[-_]?token)$/i;
