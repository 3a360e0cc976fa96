import { identifierParts } from "./terms.ts";

/**
 * How sure a name makes us that its value is secret, and so how much the value must look like one. `certain`:
 * `DB_PASSWORD`. `likely`: `DB_PASSWORD_PROD` or `API_TOKEN`. `possible`: `token`, which may be a parser's.
 * `unlikely`: `key` or `password_file`.
 */
export type Certainty = "certain" | "likely" | "possible" | "unlikely";

// These match a name's lower-case parts, with spaces between.
const PASSWORD =
  /(?:pass ?(?:word|wd|phrase|code)|(?:^| |db|pg|ssh|store|key|require|root|user|admin|smtp)(?:pass|pwd|pw|psk)|secret|api ?key|masterauth)(?: ?key(?: base)?)?(?= |$)/g;
const TOKEN =
  /(?:token|(?:access|account|private|signing|encryption|master|app|license|auth) ?key|credentials?|creds)(?= |$)/g;
const KEY = /(?:key|token|auth|authorization|salt|signature|secret|password|credential)s?(?: |$)/;
/** After the word for a secret, these say that the value is only about one. */
const ABOUT = new RegExp(
  " (?:file(?:name)?|path|dir|ur[il]|name|id|ref|arn|env|var|header|field|param|column|label|title|text|hint|prompt|" +
    "placeholder|help|message|msg|error|status|version|description|type|kind|mode|method|format|pattern|regex|prefix|policy|rules?|" +
    "length|len|min|max|size|count|timeout|ttl|expir\\w+|age|reset|change|form|input|view|page|template|class|" +
    "required|enabled|auth\\w*|encryption|encoder|hashers?|validators?|strength|manager|provider|stdin|command|endpoint)(?= |$)",
);

const VAGUE_TOKEN = /(?<!(?:api|auth|access|refresh|bot|admin|bearer) )(?:token|credentials?)$/;

/** Undefined for a name that has nothing to do with secrets. */
export function certaintyOf(name: string): Certainty | undefined {
  // The shell's working folder.
  if (name === "PWD" || name === "OLDPWD") return "unlikely";
  const words = identifierParts(name).filter((part) => !/^\d/.test(part)).join(" ");
  for (const pattern of [PASSWORD, TOKEN]) {
    const last = [...words.matchAll(pattern)].at(-1);
    if (!last) continue;
    const rest = words.slice(last.index + last[0].length);
    if (ABOUT.test(rest)) return "unlikely";
    if (pattern === PASSWORD) return rest ? "likely" : "certain";
    return name !== name.toUpperCase() && (rest || VAGUE_TOKEN.test(words)) ? "possible" : "likely";
  }
  return KEY.test(words) ? "unlikely" : undefined;
}
