import { bitsByWord, byClassNames, hyphenated } from "../parse/class_names.ts";
import type { Element } from "../parse/element.ts";
import { markingClasses } from "./marking_classes.ts";

/** How an element is displayed. */
export const Style = {
  Hidden: 1 << 0,
  ReaderOnly: 1 << 1,
  /** Its children stand apart, though no space is written between them. */
  Flex: 1 << 2,
  /** It stands apart from its neighbours. */
  Apart: 1 << 3,
  Struck: 1 << 4,
  Raised: 1 << 5,
  Lowered: 1 << 6,
  /** Raised or lowered text that the next characters would seem to continue. */
  Joined: 1 << 7,
  /** Prose whose line ends are shown. */
  KeepsLines: 1 << 8,
  Monospaced: 1 << 9,
} as const;

const NAMES = bitsByWord(Style, {
  Hidden: "hidden d-none is-hidden hide invisible u-hidden",
  ReaderOnly: "visuallyhidden blind show-for-sr a11y-hidden element-invisible assistive-text offscreen",
  Flex: "flex inline-flex d-flex grid",
  Apart: "badge label pill chip tag block d-block classifier sidenote marginnote",
  Struck: "line-through strike strikethrough text-decoration-line-through",
  Raised: "sup superscript align-super",
  Lowered: "subscript align-sub",
  KeepsLines: "whitespace-pre-wrap whitespace-pre-line whitespace-break-spaces",
});
const ROLES = bitsByWord(Style, { Struck: "deletion", Raised: "superscript", Lowered: "subscript" });
const SHOWN_WHEN_WIDE = /(?:^|\s)(?:(?:sm|md|lg|xl):(?:block|flex|grid|inline|table)|d-(?:sm|md|lg|xl)-(?!none))/;
const HIDDEN_WHEN_WIDE =
  /^(?:(?:md|lg|xl):hidden|d-(?:md|lg|xl)-none|hid(?:e|den)-(?:on-)?desktop|desktop-hid(?:e|den)|mobile-only|(?:only|show|visible)-(?:on-)?mobile)$/;

function styleOfName(written: string): number {
  if (HIDDEN_WHEN_WIDE.test(written)) return Style.Hidden;
  const name = hyphenated(written);
  return NAMES.get(name) ??
    (/^(?!not-)(?:[^:]*-)?(?:visually-hidden|sr-only|screen-?reader)/.test(name) ? Style.ReaderOnly : 0);
}

function styleOfDeclarations(written: string): number {
  const style = written.replace(/\s/g, "").toLowerCase();
  const has = (declaration: string) => style.includes(declaration);
  return (has("display:none") || has("visibility:hidden") ? Style.Hidden : 0) |
    (has("display:block") ? Style.Apart : 0) | (has("line-through") ? Style.Struck : 0) |
    (has("vertical-align:super") ? Style.Raised : has("vertical-align:sub") ? Style.Lowered : 0) |
    (has("white-space:pre-") ? Style.KeepsLines : 0) |
    (/monospace|courier|consolas/.test(style) ? Style.Monospaced : 0);
}

/** Reads the styles of one page's elements. */
export class StyleReader {
  #learned = new Map<string, number>();
  #ofNames = byClassNames((name) => styleOfName(name) | (this.#learned.get(name) ?? 0));

  /** Takes in what a style sheet of the page says of class names. */
  learn(sheet: string): void {
    for (const [name, declaration] of markingClasses(sheet)) this.#learned.set(name, styleOfDeclarations(declaration));
  }

  read(element: Element): number {
    let style = this.#ofNames(element.className) | (element.tag.includes("-") ? Style.Apart : 0);
    if (style & Style.Hidden && SHOWN_WHEN_WIDE.test(element.className)) style &= ~Style.Hidden;
    return style | styleOfDeclarations(element.get("style") ?? "") | (ROLES.get(element.get("role") ?? "") ?? 0) |
      (element.has("hidden") ? Style.Hidden : 0) | (element.get("data-a-strike") === "true" ? Style.Struck : 0);
  }
}
