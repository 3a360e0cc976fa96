import { withLineFeeds } from "./line_feeds.ts";

/** Control characters other than tab and line feed, and the marks that reorder or break a terminal's line. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Text that is safe for a terminal. Line ends become `\n`; other controls become their visible symbols, such as ␛. */
export function printable(text: string): string {
  return withLineFeeds(text).replace(UNPRINTABLE, (mark) => {
    const code = mark.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : `\\u${code.toString(16).padStart(4, "0")}`;
  });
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
  return printable(JSON.stringify(value));
}
