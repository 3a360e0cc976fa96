import { withLineFeeds } from "./line_feeds.ts";

/** Control characters other than tab and line feed, and the marks that reorder or break a terminal's line. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** The flags of England, Scotland and Wales are the only emoji that are spelled in tag characters. */
const FLAG =
  /\u{1f3f4}\u{e0067}\u{e0062}(?:\u{e0065}\u{e006e}\u{e0067}|\u{e0073}\u{e0063}\u{e0074}|\u{e0077}\u{e006c}\u{e0073})\u{e007f}/u;
const IGNORABLE = /\p{Default_Ignorable_Code_Point}/u;
/** Any match of `UNREADABLE` has one of these. Most text has none, and this is far quicker to look for. */
const MAY_BE_UNREADABLE =
  /[\udb40-\udb43]|[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0]{2}/;
/**
 * Characters that show nothing, yet can spell a message to a model: tag characters, variation selectors that select
 * nothing, and long runs of joiners and fillers. One to three of those are ordinary in emoji, Persian and Indic text.
 */
const UNREADABLE = new RegExp(
  `(${FLAG.source}|\\p{Ideographic}[\\u{e0100}-\\u{e01ef}])|${IGNORABLE.source}{4,}|[\\u{e0000}-\\u{e0fff}]+|(?<=\\p{VS})\\p{VS}+`,
  "gu",
);

/** One character that leaves no mark, so that text after it seems to start its line. For a pattern with the `u` flag. */
export const BLANK: string = `(?:[^\\S\\n]|[${IGNORABLE.source}\\p{Cf}\\p{Mn}\\p{Me}\\u2800\\ufffc\\u{1d159}])`;

function replaceUnreadable(text: string, replace: (run: string) => string): string {
  return MAY_BE_UNREADABLE.test(text) ? text.replace(UNREADABLE, (run, genuine) => genuine ?? replace(run)) : text;
}

/** Text without the characters that only a program can read. */
export function withoutUnreadable(text: string): string {
  return replaceUnreadable(text, () => "");
}

/**
 * Text that is safe for a terminal and hides nothing. Line ends become `\n`, other controls become their visible
 * symbols, such as ␛, and unreadable characters become escapes, such as `\u{e0041}`.
 */
export function printable(text: string): string {
  return replaceUnreadable(withVisibleControls(text), (run) => Array.from(run, escaped).join(""));
}

function withVisibleControls(text: string): string {
  return withLineFeeds(text)
    .replace(UNPRINTABLE, (mark) => mark < " " ? String.fromCharCode(0x2400 + mark.charCodeAt(0)) : escaped(mark));
}

function escaped(character: string): string {
  const digits = character.codePointAt(0)!.toString(16).padStart(4, "0");
  return digits.length > 4 ? `\\u{${digits}}` : `\\u${digits}`;
}

/** Printable text on one line, for a header. */
export function oneLine(text: string): string {
  return printable(text.replace(/\s+/g, " ").trim());
}

/** Text in a Markdown fence that nothing inside it can close. */
export function fenced(text: string, language = ""): string {
  const longestRun = (text.match(/`{3,}/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}${language.replace(/[^\w+#.-]/g, "")}\n${text}\n${fence}`;
}

/** One line of JSON in which no character can act on a terminal. */
export function printableJson(value: unknown): string {
  // JSON escapes each half of a surrogate pair.
  return replaceUnreadable(withVisibleControls(JSON.stringify(value)), (run) => run.split("").map(escaped).join(""));
}
