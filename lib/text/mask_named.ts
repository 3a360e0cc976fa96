import { type Certainty, certaintyOf } from "./mask_certainty.ts";
import type { Span } from "./mask_known.ts";
import { isExpression, isSecretText, isStandIn, looksLikeKey, looksLikePassword } from "./mask_values.ts";
import { isStopWord } from "./terms.ts";

/** A name, and what stands before it. */
interface Named {
  name: string;
  before: string;
  certainty: Certainty;
}

/** A value that follows a name. */
interface Given {
  /** The text between the two. */
  joint: string;
  /** Whether the joint by itself gives the value to the name. */
  assigns: boolean;
  value: string;
  isQuoted: boolean;
  span: Span;
}

const raw = String.raw;
// Every repeat here is bounded, so that no text can make a search slow.
const END_OF_NAME = /(?:pass|pwd?|psk|secret|token|key|cred|auth|salt|signature)[\w.-]{0,60}/gi;
const NAME_CHARACTER = /[\w.-]/;
const QUOTE = raw`(?:\\{0,7}["']|&quot;)`;
const GAP = raw`[ \t]{0,40}`;
const BREAK = raw`${GAP}(?:\r?\n${GAP})?`;
/** From a name to a value that is given to it. */
const ASSIGNS = [
  // `name: A` and `value: b`, in YAML, JSON and XML; Terraform's `variable "a" { default =`.
  raw`(?:${QUOTE}?,?|<\/(?:name|key)>)${BREAK}(?:${QUOTE}?value${QUOTE}? ?[:=]|<(?:value|string)>)${GAP}`,
  raw`" \{[^{}]{0,300}?\bdefault {0,20}= `,
  // YAML's tags and anchors, SQL's `PASSWORD FOR a =`, and the `password 0 ` of routers.
  raw`: (?:!!str|&\w{1,40}) | FOR \S{1,100} = | [057] | -> `,
  // YAML's `a: |`, an element, and Markdown's `**a:** `.
  raw`: [|>][-+]?\r?\n {1,40}|(?:(?<=<[\w.:-]{1,80})|(?<= (?:name|key)="[\w.-]{1,80})")>(?:<!\[CDATA\[|\r?\n${GAP})?(?=[^<\n]{1,200}\s{0,40}(?:<\/|\]\]>))|(?::\*\*|\*\*:) `,
  // `a = `, `"a": `, `a: str = `, `a string = `, `a[] = ` and `a == `. A quoted value may be on the next line.
  raw`${QUOTE}?\]?(?: ?: ?[&\w][\w<>[\]?.' |]{0,30}(?= =)| string|\[\w{0,20}\])?${GAP}` +
  raw`(?:=>|<-|[!=]==?|[:?|]{0,2}=|:(?!:))(?:${BREAK}(?=["'\x60])|${GAP})`,
].join("|");
/** From a name to what may be its value: `a("`, `"A", "`, `a is `, `| a | `, and a space. */
const MAY_ASSIGN = raw`\(|${QUOTE}, ?|(?: for \S{1,40})? (?:is|was|to):? |\x60? {1,40}\| {1,40}|"?[ \t]{1,40}`;
const WRAPPER = raw`(?:(?:SecretStr|Secret|Some|String::from|new String|\[\]byte|bytes|PASSWORD)\()?`;
const QUOTED = raw`${WRAPPER}[bruNL@]?(?<quote>"""|${QUOTE}|\x60)(?<quoted>(?:\\.|[^\\\n]){0,500}?)\k<quote>`;
/** A quote inside a word is part of it, and so is a `<` that starts no tag. */
const BARE = raw`(?<bare>(?:[^\s"'\x60<]|(?<=\w)["'](?=\w)|<(?![/a-z]{1,12}[> ])(?<=\w<)){1,500})`;
const SCHEME = "(?:(?:Bearer|Basic|Token) )?";
const GIVEN = new RegExp(`(?<joint>(?<assigns>${ASSIGNS})|${MAY_ASSIGN})${SCHEME}(?:${QUOTED}|${BARE})`, "dy");
/** The value that is used when a variable is not set, later on the line. */
const FALLBACK = new RegExp(
  raw`[^\n;]{0,120}?(?<joint>(?:\|\||\?\?|\?:|\bor|\b(?:default|fallback) ?[=:(]| \? \S{1,60} :|\.(?:unwrap_or|orElse|getOrElse)\(|"\) \{|` +
    raw`(?:env|getenv|environ\.get|ENV\.fetch|getProperty|getEnv)\(["'][\w.]{1,60}["'],) ?(?=["'\x60])|\$\{[\w.]{1,60}:[-=]?)` +
    raw`(?:${QUOTED}|(?<bare>[^\s"'}]{1,200})(?=\}))`,
  "dy",
);
/** The default in `${NAME:-default}`, or in Spring's `${name:default}`. */
const EXPANSION = /(?<joint>:?[-=]|:(?![?+]))["']?(?<bare>[^\n"'}]{1,200})/dy;
/** What comes before a name that a space parts from its value: in a Dockerfile, a shell, C and a .netrc file. */
const SETS = /(?:^|\s)(?:ENV|ARG|[Ss]et[Ee]nv|setx|set(?: -\w{1,3})?|#\s{0,4}define|login \S{1,60})[ \t]{1,20}$/;
/** The same if the value is quoted: nothing, as in Gradle, Ruby and Elixir, or SQL's words for a user. */
const SETS_QUOTED =
  /(?:^|\n)[ \t]{0,40}@?$|\b(?:user|role) \S{1,60}\s{1,20}(?:\w{1,20} ){0,5}$|\b(?:with|encrypted) $/i;
/** A call that sets the key that it is given first. */
const SETS_KEY = /(?:put|set\w{0,12}|fill|add\w{0,12}|append)\(["']#?$/i;
const REST_OF_LINE = /^((?: [\w!$%&*@-]+){0,5})[ \t]*(?:$|[\r\n<]| #)/;

/** Values that are secret by the name they are given, such as `DB_PASSWORD=...`. secretlint has no such rule. */
export function namedSecrets(text: string): Span[] {
  const spans: Span[] = [];
  for (const { 0: ending, index } of text.matchAll(END_OF_NAME)) {
    let start = index;
    while (start > index - 60 && NAME_CHARACTER.test(text.charAt(start - 1))) start--;
    const end = index + ending.length;
    const name = text.slice(start, end);
    const certainty = certaintyOf(name);
    if (!certainty) continue;
    const before = text.slice(Math.max(0, start - 120), start);
    const isExpanded = before.endsWith("${");
    const given = isExpanded ? undefined : valueAt(GIVEN, text, end);
    const span = given && secretIn(given, { name, before, certainty }, text);
    if (span) spans.push(span);
    const isInSentence = /^ (?!or )\w/.test(text.slice(end, end + 4));
    if (certainty === "unlikely" || isInSentence || span && given.isQuoted) continue;
    const fallback = valueAt(isExpanded ? EXPANSION : FALLBACK, text, end);
    if (fallback && isSecretText(fallback.value, certainty)) spans.push(fallback.span);
  }
  return spans;
}

function valueAt(pattern: RegExp, text: string, at: number): Given | undefined {
  pattern.lastIndex = at;
  const match = pattern.exec(text);
  if (!match) return undefined;
  const { joint, assigns, quoted, bare } = match.groups!;
  const span = match.indices!.groups![bare ? "bare" : "quoted"]!;
  return { joint, assigns: assigns !== undefined, value: bare ?? quoted, isQuoted: !bare, span };
}

function secretIn(given: Given, named: Named, text: string): Span | undefined {
  const { joint, value, isQuoted, span } = given;
  if (!given.assigns && !isSetting(given, named)) {
    // In a sentence, a table or a line of settings, only the value itself can tell.
    const word = value.replace(/[.,;]$/, "");
    const isWholeLine = /(?:^|\n)[ \t]*$/.test(named.before) && /^\s+$/.test(joint) &&
      /^[ \t]*(?:$|[\r\n])/.test(text.slice(span[1], span[1] + 20));
    const isOdd = named.certainty !== "certain"
      ? looksLikeKey(word)
      : looksLikePassword(word) || isWholeLine && /\w[^a-z\s,:]\w/.test(word);
    return isOdd && !isStandIn(word) && (isQuoted || !isExpression(word)) ? span : undefined;
  }
  if (!isSecretText(value, named.certainty)) return undefined;
  if (!isQuoted) return bareSecretIn(given, named, text);
  // In `"Repeat password": "..."` the name is a phrase, and the value its translation.
  const isPhrase = /["'][^"'\n=:]*[a-z] $/i.test(named.before) && /^["']/.test(joint);
  return !isPhrase || looksLikePassword(value) ? span : undefined;
}

/** Whether a space, a bracket or a comma gives the value to the name: `--password a`, `setPassword("a")`. */
function isSetting({ joint, value, isQuoted }: Given, { name, before }: Named): boolean {
  if (joint === "(") return isQuoted && /(?:^|\.)(?:set|with|pass)/i.test(name);
  if (joint.includes(",") && SETS_KEY.test(before)) return isQuoted;
  if (/ (?:is|was):? $/.test(joint)) return isQuoted && /\bthe (?:\w+ )?$/i.test(before);
  // In a list of names, each is followed by the next.
  if (joint.includes(",")) return isQuoted && /^(?:--.*|[^a-z]*)$/.test(name) && !/^(?:--|[A-Z_]+$)/.test(value);
  if (!/^"?\s+$/.test(joint)) return false;
  return /^(?:-|requirepass$|masterauth$)/.test(name) || SETS.test(before) || isQuoted && SETS_QUOTED.test(before);
}

/** Tells `password: swordfish` from code, and from prose such as "password: the user's own". */
function bareSecretIn(
  { joint, assigns, value, span }: Given,
  { before, certainty }: Named,
  text: string,
): Span | undefined {
  // An element holds no expression, and nor does a shell's or a properties file's `a=b`.
  const isText = certainty !== "unlikely" &&
    (/>\s*$|CDATA/.test(joint) && !joint.includes("=>") ||
      joint === "=" && !/[,)]$|[([]/.test(value) && !/[(,] ?$/.test(before));
  const isGeneric = /^<\w/.test(text.slice(span[1], span[1] + 2)) && joint.includes("=");
  if (isGeneric || joint.includes("==") || !isText && isExpression(value)) return undefined;
  if (isText || looksLikePassword(value)) return span;
  if (!assigns) {
    return /^-|^[A-Z_]+\W*$|^(?:option|flag|argument|parameter|switch)/.test(value) || isStopWord(value)
      ? undefined
      : span;
  }
  // Plain words are a password if they are few, end their line, and make no sentence.
  const more = REST_OF_LINE.exec(text.slice(span[1], span[1] + 120))?.[1];
  if (!more) return more === "" ? span : undefined;
  const words = (value + more).toLowerCase().split(" ");
  const isSentence = certainty !== "certain" || words.some((word) => isStopWord(word) || word.startsWith("password"));
  return isSentence ? undefined : [span[0], span[1] + more.length];
}
