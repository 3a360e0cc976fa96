import type { Certainty } from "./mask_certainty.ts";

/** A word that is said of secrets, as in the variable `newPassword` or the placeholder `YOUR_TOKEN`. */
const SECRET_WORD = /pass|pwd|secret|token|key|credential|(?<![a-z])pw(?![a-z])/i;
/** A template, a variable, a placeholder, a path or a URL. */
const REFERENCE =
  /^(?:[$#][{(]|\$\$?[A-Z_][A-Z\d_]*$|\$env:|\.\$| ?\+ |\{\{|\{.*\}$|%\w+%|%[(s]|<|&lt;|\[.*\]$|@.*@$|[*x.…•_-]+$|[~.]{0,2}\/|\w+:\/\/|[A-Z]:\\|(?:your|YOUR)[-_ ])/;
const NOT_A_VALUE = new RegExp(
  "^(?:true|false|yes|null|nil|none|undefined|str|string|text|bytes|bool(?:ean)?|int|number|any|object|function|" +
    "required|optional|enabled|disabled|(?:sha|md|utf|base|aes|rsa|pbkdf|argon|oauth|u?int|[uif]|v)-?\\d{1,4}\\w{0,2})\\W{0,2}$",
  "i",
);
const CALL = /^[-&*!$@]?[A-Za-z_][\w$.:?>!-]*(?:\(|\{$|\[(?!\w*\]\w))|^[([{=]/;
const IDENTIFIER = /^[-&*!$@:]?[A-Za-z_][\w$]*(?:(?:\??\.|->|::)[A-Za-z_$][\w$]*)*[!?]?(?:[,;:)\]}]+|\?)?$/;
/** What a program takes values from. */
const RECEIVER =
  /^[&*$@]?(?:self|this|cls|[a-z]|os|process|env|var|local|data|args|opts|options|params|props|conf|config|cfg|settings|req|request|form|user|input|event|values|state|result)(?:\??\.|->)/i;

/** Whether a value only stands for a secret, or for none. */
export function isStandIn(value: string): boolean {
  return REFERENCE.test(value) || NOT_A_VALUE.test(value);
}

/** Long, unspaced, and with digits among its letters. */
export function looksLikeKey(value: string): boolean {
  return /^[\w+/.~:$*!@#%&|-]{12,}=*$/.test(value) && /[a-z]/i.test(value) && /\d\D+\d|\d{5}/.test(value);
}

/** Unlike any word or name: it has letters with a digit, or with a mark that names lack. */
export function looksLikePassword(value: string): boolean {
  return value.length >= 6 && /[a-z]/i.test(value) && !/[\s()]/.test(value) &&
    /[a-z\d][!#$%&*@^]+[a-z\d]|\d/i.test(value);
}

/** Whether a text that is given to a name is a secret. The less sure the name, the more it must look like one. */
export function isSecretText(written: string, certainty: Certainty): boolean {
  const value = written.replace(/^(?:Bearer|Basic|Token) /i, "");
  if (value.length < 3 || isStandIn(value) || !/[\p{L}\p{N}]/u.test(value)) return false;
  if (certainty === "unlikely") return looksLikeKey(value.replace(/[,;)]+$/, ""));
  if (certainty === "possible") return looksLikePassword(value) && value.length >= 8;
  // A name or a message, such as `reset_password` or "Wrong password".
  const isAboutSecrets = SECRET_WORD.test(value) && !/\d/.test(value);
  if (certainty === "likely") return /^[!-~]{6,}$/.test(value) && !isAboutSecrets;
  const isSentence = /^\p{Lu}\p{L}* /u.test(value) && (isAboutSecrets || /[.:?]$|^\D*\P{ASCII}\D*$/u.test(value));
  return !isSentence;
}

/** Whether a value without quotes is an expression: a call, a member, an argument, or a variable named for a secret. */
export function isExpression(value: string): boolean {
  if (CALL.test(value)) return true;
  if (!IDENTIFIER.test(value)) return false;
  const isPunctuated = /[,;:)\]}]$/.test(value);
  if (RECEIVER.test(value) || /^[$&*@:]/.test(value) && !/\d/.test(value)) return true;
  if (/\./.test(value) && (isPunctuated || /^[a-z]\w*\.\w*[a-z][A-Z]/.test(value))) return true;
  if (/\d/.test(value)) return isPunctuated && SECRET_WORD.test(value) && /^\D*\d\W+$/.test(value);
  // `supersecret` may be a password; `db_secret`, `dbSecret` and `secret` are variables.
  return isPunctuated ||
    /(?:^|[_.>])_*(?:pass(?:word|wd)?|pwd|pw|secret|key|token)s?(?:[_.]|$)/i.test(value) ||
    /[a-z](?:Pass|Pwd|Secret|Key|Token)|^(?:pass(?:word)?|secret)[A-Z]/.test(value);
}
