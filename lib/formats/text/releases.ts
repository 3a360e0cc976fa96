import type { TextHeading } from "./headings.ts";

const DEBIAN_ENTRY = /^([a-z\d][a-z\d+.-]*) \(([^()\s]+)\) ([\w. -]+);.*urgency=.*/gim;
/** A few words or a date, then a version. */
const RELEASE_TITLE =
  /^((?:\d{4}[-/]\d\d[-/]\d\d\W{1,3})?(?:[^\s.]{1,24} ){0,6}?(?:[A-Za-z][\w+-]*[-@_/])?[[(]?[vV]?)(\d{1,4}(?:\.\d{1,5}){1,3})(?![\d%]|\.\d)(.{0,70})$/;
/** A line near the margin, after an empty line or a rule. */
const OPENING_LINE = /(?<=(?<![^])\n?|\n[ \t\f]*\n|[-=*~+]{4}\n) {0,2}\S.{0,120}$/gm;

/** The version that a heading names, as numbers, and the words before it. */
export function releaseIn(title: string): { version: number[]; prefix: string } | undefined {
  const [, prefix, version, rest] = RELEASE_TITLE.exec(title) ?? [];
  if (!version || /^(?: \p{Ll}+){4}/u.test(rest)) return undefined;
  return {
    version: version.split(".").map(Number),
    prefix: prefix.replace(/\d+/g, "0").replace(/[[(]?[vV]?$/, "").toLowerCase(),
  };
}

/** Those of a document's titles that head its releases: they are worded alike, and mostly fall, unlike sections' numbers. */
export function releasesAmong<Titled extends { title: string }>(titles: Titled[]): Titled[] {
  const byPrefix = new Map<string, { titled: Titled; version: number[] }[]>();
  for (const titled of titles) {
    const { version, prefix = "" } = releaseIn(titled.title) ?? {};
    if (version) (byPrefix.get(prefix) ?? byPrefix.set(prefix, []).get(prefix)!).push({ titled, version });
  }
  const most = [...byPrefix.values()].reduce((longest, { length }) => Math.max(longest, length), 0);
  const series = [...byPrefix].filter(([prefix, all]) => {
    const falls = all.filter(({ version }, at) => at > 0 && isBefore(version, all[at - 1].version)).length;
    const isWordedAsRelease = /^(?:\W*(?:version|release|changes?|news)\b.*)?$/.test(prefix);
    return falls > (all.length - 1) * 0.6 && all.length >= (isWordedAsRelease ? 2 : Math.max(3, most / 10));
  });
  const releases = new Set(series.flatMap(([, all]) => all.map(({ titled }) => titled)));
  return titles.filter((titled) => releases.has(titled));
}

function isBefore(version: number[], other: number[]): boolean {
  const at = other.findIndex((number, place) => number !== (version[place] ?? 0));
  return at >= 0 && (version[at] ?? 0) < other[at];
}

/** One heading for each release of a Debian changelog or a NEWS file. */
export function releaseHeadings(text: string): TextHeading[] {
  const heading = ({ 0: line, index: start }: RegExpExecArray, title: string, anchor: string): TextHeading => (
    { start, end: start + line.length, level: 1, title, anchor }
  );
  if (text.slice(0, 2000).search(DEBIAN_ENTRY) >= 0) {
    return Array.from(
      text.matchAll(DEBIAN_ENTRY),
      (entry) => heading(entry, `${entry[2]} (${entry[1]}, ${entry[3]})`, entry[2]),
    );
  }
  const titles: TextHeading[] = [];
  for (const line of text.matchAll(OPENING_LINE)) {
    if (!/\d\.\d/.test(line[0])) continue;
    const title = line[0].replace(/^[\s#*=+]+|[\s*=:]+$/g, "").replace(/\s+/g, " "), release = releaseIn(title);
    if (release && !/^(?:\s*[-o•]|\s+[*+]) /.test(line[0])) {
      titles.push(heading(line, title, release.version.join(".")));
    }
  }
  return releasesAmong(titles);
}
