import { type Document, sectionChain } from "../formats/document.ts";
import type { Passage } from "./passages.ts";

/** The versions that a question asks about, both ends included, and the question without them. */
export interface VersionRange {
  from: number[];
  /** Absent for "since 2.0". */
  to?: number[];
  rest: string;
}

const VERSION = String.raw`(?:version |release |v)?(?:\d+:)?(\d+(?:\.\d+)*)(?:\.x|[-~+][\w.~+]*\w)?`;
const RANGES = [
  String.raw`\bbetween (?:versions |releases )?${VERSION} and ${VERSION}`,
  String.raw`(?:\bfrom |\bsince )?(?<![\w.])${VERSION}(?: (?:to|through|until|up to) | ?(?:\.\.\.?|->|→) ?)${VERSION}`,
  String.raw`\b(?:since|after|newer than) ${VERSION}`,
].map((form) => new RegExp(`${form}(?!\\w)`, "i"));
/** A release's title: its version stands first, or after a few words. */
const RELEASE = /^(?:\D{0,40}?[\s([@/])?\[?v?(?:\d+:)?(\d+(?:\.\d+)+)|\bv(?:ersion )?(\d+(?:\.\d+)+)/i;
/** Other questions have ranges too: of ports, sizes or years. */
const ABOUT_RELEASES = /\b(chang|upgrad|updat|migrat|releas|version|break|new|add|fix|remov|deprecat|happen|differ)/i;

export function versionRangeIn(question: string): VersionRange | undefined {
  const found = ABOUT_RELEASES.test(question) && RANGES.map((form) => form.exec(question)).find(Boolean);
  if (!found) return undefined;
  const [from, to] = found.slice(1).map(numbersOf).sort(compare);
  return { from, to, rest: question.replace(found[0], " ") };
}

/** The passages of the releases in a range. There are none unless the page is a list of releases that reaches into it. */
export function withinVersions<One extends Passage>(document: Document, all: One[], { from, to }: VersionRange): One[] {
  const versions = document.sections.map(({ title }) => RELEASE.exec(title)?.slice(1).find(Boolean)).map((written) =>
    written ? numbersOf(written) : undefined
  );
  const releases = versions.filter((version) => version !== undefined);
  const isNewestFirst = releases.length > 2 && compare(releases[0], releases.at(-1)!) > 0;
  if (!isNewestFirst && !(releases.length > 2 && /change|release|history|news/i.test(document.title))) return [];
  return all.filter(({ section }) => {
    const version = sectionChain(document, section).map((at) => versions[at]).findLast(Boolean);
    // "To 8" reaches through every 8.x.
    return version && compare(version, from) >= 0 && (!to || compare(version.slice(0, to.length), to) <= 0);
  });
}

function numbersOf(version: string): number[] {
  return version.split(".").map(Number);
}

function compare(a: number[], b: number[]): number {
  for (let at = 0; at < Math.max(a.length, b.length); at++) {
    if ((a[at] ?? 0) !== (b[at] ?? 0)) return (a[at] ?? 0) - (b[at] ?? 0);
  }
  return 0;
}
