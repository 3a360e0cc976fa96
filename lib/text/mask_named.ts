import type { Span } from "./mask_known.ts";

// Every repeat here is bounded, so that no text can make a search slow.
const PASSWORD = "pass(?:word|wd|phrase)?|pwd|secret|api[_-]?key";
const KEY = "token|key|credentials?|auth(?:orization)?|salt|signature";
const SECRET_WORD = new RegExp(`${PASSWORD}|${KEY}`, "i");
/** From a name to its value, in configuration and in code: `a=`, `"a": `, `a: str = `, `'a', `, `<a>`, `a" value=`. */
const ON_ONE_LINE = /["'\]]{0,2}(?: value)?[ \t]{0,40}(?:: ?[&\w]{1,10} =|=>|:=|[:=>,( ])[ \t]{0,40}/.source;
/** Go's `a string = ` and C's `a[] = `. */
const WITH_TYPE = /(?: string|\[\w{0,20}\]) {0,40}= {0,40}/.source;
/** YAML's `a: |`, and the `name: A` and `value:` of a list of variables. */
const OVER_TWO_LINES = /: [|>][-+]?\r?\n {1,40}|["']?\r?\n {1,40}value: /.source;
const JOINT = `${OVER_TWO_LINES}|${WITH_TYPE}|${ON_ONE_LINE}`;
const VALUE = /[bur@]?"([^"\n]{4,500})"|[bur]?'([^'\n]{4,500})'|`([^`\n]{4,500})`|([^\s"'`<]{4,500})/.source;
const ASSIGNMENT = new RegExp(
  `(?:(${PASSWORD})|${KEY})([\\w.-]{0,30})(${JOINT})(?=(?:Bearer |Basic )?(?:${VALUE}))`,
  "dgi",
);
/** A template, a variable, a path or a URL. */
const REFERENCE = /^(?:\$[{(]|\$[A-Z_]+$|\{|%\w+%|%[(s]|<|\*+$|[~.]{0,2}\/|\w+:\/\/)/;
const NOT_A_VALUE = /^(?:true|false|null|none|undefined|string|bytes|bool(?:ean)?|required|optional)\W?$/i;
const EXPRESSION = /^[-&*!$@]?[A-Za-z_][\w$]*(?:[([]|(?:\.|->|::|\?\.)[A-Za-z_])|^[([=]|[,:)]$/;
const PASSWORD_VARIABLE = /(?:^|_)(?:pass(?:word|wd)?|pwd|secret|key)(?:_|$)|[a-z](?:Pass|Pwd|Secret|Key)/;

/** Values that are secret by the name they are given, such as `DB_PASSWORD=...`. secretlint has no such rule. */
export function namedSecrets(text: string): Span[] {
  if (!SECRET_WORD.test(text)) return [];
  return [...text.matchAll(ASSIGNMENT)].flatMap((match) => {
    const group = match.findLastIndex((part) => part !== undefined);
    const [value, span, joint] = [match[group], match.indices![group]!, match[3]];
    if (REFERENCE.test(value) || NOT_A_VALUE.test(value)) return [];
    const isQuoted = group < match.length - 1;
    const isKey = looksLikeKey(value) && (isQuoted || !EXPRESSION.test(value.replace(/,$/, "")));
    const isPassword = setsPassword(match, isQuoted) &&
      (isQuoted || isBarePassword(value, joint, text.slice(span[1], span[1] + 40)));
    return isKey || isPassword ? [span] : [];
  });
}

/** Long, unspaced, and with digits among its letters. */
function looksLikeKey(value: string): boolean {
  const bare = value.replace(/^(?:Bearer|Basic|Token) /i, "");
  return bare.length >= 12 && !/\s/.test(bare) && /[a-z]/i.test(bare) && /\d\D*\d/.test(bare);
}

/** Whether the name is one whose value is secret whatever it looks like, and a value is being given to it. */
function setsPassword({ 1: word, 2: restOfName, 3: joint, index, input }: RegExpExecArray, isQuoted: boolean): boolean {
  if (!word || !/^(?:[_-]?key(?:_base)?)?\d*$/i.test(restOfName)) return false;
  // "bypass" and "compass" name no password.
  if (word === "pass" && /[a-z]/.test(input.charAt(index - 1))) return false;
  const isArgument = joint === "(" || /["'],/.test(joint) && word === word.toUpperCase();
  const isMacro = isQuoted && /#\s*define\s+\w*$/.test(input.slice(Math.max(0, index - 60), index));
  return /[:=>]/.test(joint) || isQuoted && isArgument || isMacro;
}

/** Tells `password: hunter2` from code, and from prose such as "password: the user's own". */
function isBarePassword(value: string, joint: string, after: string): boolean {
  if (/\d/.test(value)) return !/^[\w.]+[([]/.test(value);
  if (EXPRESSION.test(value)) return false;
  return joint === "=" || !PASSWORD_VARIABLE.test(value) && !value.endsWith(";") && /^[ \t]*(?:$|[\r\n#<])/.test(after);
}
