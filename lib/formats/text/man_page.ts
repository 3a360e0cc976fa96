import { slug, type TextHeading } from "./headings.ts";

const MAN_PAGE = /^\s*(\S+\(\w+\)) .*\1\s*$|^NAME\n+ {3,}\S/m;
/** A title at the margin, a subtitle three spaces in, or an option whose description is indented further. */
const HEADING =
  /(?<=^|\n\n|\n(?= {3}\S))(?:(\p{L}.{0,70})(?=\n+ {3})| {3}(\S.{0,70})\n+(?= {4})|( {4,8})([-+]{1,2}\w.{0,70}?)(?: {2,}\S.*|\n(?=\3 )))/gu;
const ROFF_HEADING = /^\.S([HhSs]) +"?([^"\n]+)/gm;

/** The headings of what `man` prints, or of its source. None for other text. */
export function manHeadings(text: string): TextHeading[] {
  const heading = ({ 0: { length }, index: start }: RegExpExecArray, level: number, title: string): TextHeading => (
    {
      start,
      end: start + length,
      level,
      title: title.replace(/\s+/g, " ").trim(),
      anchor: slug(title),
      minor: level > 2,
    }
  );
  const head = text.slice(0, 4000);
  if (/^\.(?:TH|Dt) /m.test(head)) {
    return Array.from(text.matchAll(ROFF_HEADING), (found) => heading(found, /h/i.test(found[1]) ? 1 : 2, found[2]));
  }
  if (!MAN_PAGE.test(head.slice(0, 500))) return [];
  return Array.from(text.matchAll(HEADING)).filter(([, title]) => !/\(\w+\)$/.test(title ?? ""))
    .map((found) => heading(found, found[1] ? 1 : found[2] ? 2 : 3, found[1] ?? found[2] ?? found[4]));
}
