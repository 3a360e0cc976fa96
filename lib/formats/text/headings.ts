/** A heading of a plain text. `start` and `end` enclose its lines, underline included. */
export interface TextHeading {
  start: number;
  end: number;
  /** From 1. */
  level: number;
  title: string;
  anchor: string;
  minor?: boolean;
}

/** A line of one punctuation mark, over or under a title. */
const ADORNMENT = /^([=\-~^"'`#*+_:.<>])\1+\s*$/;
const ASCIIDOC_TITLE = /^(={1,6}) +(\S.*)$/;
const NUMBERED_TITLE = /^(Appendix [A-Z]|[A-Z](?=\.)|\d{1,2})((?:\.\d{1,3})*)[.:]? +(?:- +)?([\p{L}"'(\d].*)$/u;
const RFC_PART =
  /^(?:abstract|status of this (?:memo|document)|copyright notice|full copyright statement|table of contents|acknowledge?ments?|contributors|(?:normative |informative )?references|index|(?:author|editor)(?:'s|s'?)? address(?:es)?|security considerations|introduction|intellectual property(?: statement)?)$/i;
const LONGEST_TITLE = 120;

/**
 * The headings of a plain text with `\n` line ends: underlined titles (reStructuredText, AsciiDoc, READMEs), AsciiDoc's
 * `== Title`, and the numbered sections of RFCs and licences.
 */
export function findHeadings(text: string): TextHeading[] {
  const lines = text.split("\n");
  const marked: TextHeading[] = [], numbered: TextHeading[] = [];
  const styles: string[] = [];
  const isBlank = (at: number) => !/\S/.test(lines[at] ?? "");
  let listingEnd = -1;
  for (let at = 0, start = 0; at < lines.length; start += lines[at++].length + 1) {
    const line = lines[at];
    if (at <= listingEnd || line.length > LONGEST_TITLE || isBlank(at)) continue;
    const label = /^(?:\[\[([\w.:-]+)\]\]|\[#([\w.:-]+)\]|\.\. _([^:]+):)$/.exec(lines[at - 1] ?? "");
    const add = (list: TextHeading[], span: number, level: number, title: string, anchor = slug(title)) => {
      const end = lines.slice(at, at + span).reduce((sum, { length }) => sum + length + 1, start - 1);
      list.push({ start, end, level, title, anchor: label?.slice(1).find(Boolean) ?? anchor });
    };
    const opens = isBlank(at - 1) || label !== null || marked.at(-1)?.end === start - 1;
    const underlined = opens ? underlinedTitle(lines, at) : undefined;
    if (underlined) {
      if (!styles.includes(underlined.style)) styles.push(underlined.style);
      add(marked, underlined.span, styles.indexOf(underlined.style) + 1, underlined.title);
      listingEnd = at + underlined.span - 1;
    } else if (/^(?:-{4}|\.{4}|`{3})\w*$/.test(line) && !isBlank(at + 1)) {
      listingEnd = closingLine(lines, at);
    } else if (opens) {
      const asciidoc = ASCIIDOC_TITLE.exec(line.trimEnd());
      const section = asciidoc ? undefined : numberedTitle(lines, at);
      if (asciidoc && !/={2} +=/.test(line)) add(marked, 1, asciidoc[1].length, asciidoc[2].replace(/ =+$/, ""));
      if (section) add(numbered, section.span, section.level, section.title, section.anchor);
    }
  }
  return numbered.length >= 3 && numbered.length > 2 * marked.length ? numbered : marked;
}

function underlinedTitle(lines: string[], at: number): { title: string; style: string; span: number } | undefined {
  const overlined = ADORNMENT.test(lines[at]);
  const [line = "", under = ""] = lines.slice(overlined ? at + 1 : at, at + 3);
  const title = line.trim(), rule = under.trimEnd();
  if (!ADORNMENT.test(rule) || !/[\p{L}\d]/u.test(title) || rule === "```") return undefined;
  if (overlined ? lines[at].trimEnd() !== rule : /^\s/.test(line)) return undefined;
  // A short rule under a long line opens a listing, unless it is `=`, which people rarely draw to length.
  const fits = rule.length >= title.length - 2 || (!overlined && rule.length >= (rule[0] === "=" ? 3 : 8));
  if (!fits || /^\[.*\]$|^\.\w/.test(title) || (rule.length < 3 && rule.length !== title.length)) return undefined;
  // A listing of one short line looks like a title between two rules.
  if (overlined && rule[0] === "-" && /^\s*\$ /.test(line)) return undefined;
  return { title, style: rule[0] + (overlined ? "o" : ""), span: overlined ? 3 : 2 };
}

/** The line that closes a listing, looked for nearby so that a stray rule hides no headings. */
function closingLine(lines: string[], at: number): number {
  const fence = lines[at].replace(/\w+$/, "");
  return at + 1 + lines.slice(at + 1, at + 200).indexOf(fence);
}

function numberedTitle(
  lines: string[],
  at: number,
): (Omit<TextHeading, "start" | "end"> & { span: number }) | undefined {
  const line = lines[at].trim(), next = lines[at + 1] ?? "";
  const indented = /^[ \t]/.test(lines[at]);
  // A long title wraps onto one deeply indented line.
  const wraps = line.length > 55 && /^ {4,}\S/.test(next) && !/\S/.test(lines[at + 2] ?? "") && !next.endsWith(".");
  if (/\S/.test(next) && !wraps) return undefined;
  const title = (wraps ? `${line} ${next}` : line).replace(/\s+/g, " ");
  if (!indented && RFC_PART.test(title)) return { title, level: 1, anchor: slug(title), span: 1 };
  const [, first, rest, words] = NUMBERED_TITLE.exec(title) ?? [];
  // Entries of a table of contents end in a page number, and items of a list in punctuation.
  if (!words || /\. ?\. ?\d+$|[,;]$/.test(words) || / {3}\d+$/.test(line) || !/\p{L}{2}/u.test(words)) return undefined;
  if (indented && (rest === "" || !/^\p{Lu}/u.test(words))) return undefined;
  if (words.endsWith(".") && words.split(" ").length > 5) return undefined;
  const anchor = `${/\d/.test(first) ? "section" : "appendix"}-${first.replace("Appendix ", "")}${rest}`;
  return { title, level: rest.split(".").length, anchor, span: wraps ? 2 : 1 };
}

export function slug(title: string): string {
  return title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
}
