import { bitsByWord, byClassNames, hyphenated } from "../parse/class_names.ts";
import type { Element } from "../parse/element.ts";
import { Style } from "./style.ts";
import { words } from "../parse/tags.ts";

/** The classes of common frameworks, whose sheets are linked and so are not read. */
const NAMES = bitsByWord(Style, {
  Hidden: "hidden d-none is-hidden hide invisible u-hidden",
  ReaderOnly: "visuallyhidden blind show-for-sr a11y-hidden element-invisible assistive-text offscreen",
  Flex: "flex inline-flex d-flex d-inline-flex is-flex grid inline-grid d-grid",
  Apart: "badge label pill chip tag classifier sidenote marginnote float-right float-end pull-right",
  Block: "block d-block table-row",
  Struck: "line-through strike strikethrough text-decoration-line-through",
  Raised: "sup superscript align-super",
  Lowered: "subscript align-sub",
  KeepsLines: "whitespace-pre whitespace-pre-wrap whitespace-pre-line whitespace-break-spaces",
  KeepsSpaces: "whitespace-pre whitespace-pre-wrap whitespace-break-spaces",
  Monospaced: "font-mono font-monospace text-monospace",
  Unselectable: "select-none user-select-none",
});
const ROLES = bitsByWord(Style, { Struck: "deletion", Raised: "superscript", Lowered: "subscript" });

const SHOWN_SOMETIMES = /:!?(?:block|flex|grid|inline|table|visible|contents)|^d-(?:sm|md|lg|x+l|print)-(?!none)/;
const HIDDEN_WHEN_WIDE =
  /^(?:(?:sm|md|lg|xl):hidden|d-(?:sm|md|lg|xl)-none|hid(?:e|den)-(?:on-)?desktop|desktop-hid(?:e|den)|mobile-only|(?:only|show|visible)-(?:on-)?mobile)$/;
const READER_ONLY = /^(?!not-)(?:[^:]*-)?(?:visually-hidden|sr-only|screen-?reader)/;
/** Other names need no more than a look in the table. */
const MAY_BE_STYLE = /:|^d-|^[mp].-|hid|mobile|only|reader|strike|script/i;
const SIDE_MARGIN = /^[mp][lrxse]-[1-9]/;
/** Alpine's and Vue's switches, and the state of a component that opens and closes. */
const SWITCHED = words(
  "x-show x-cloak v-show v-cloak ng-show ng-hide data-state data-closed data-headlessui-state popover",
);

function styleOfName(written: string): number {
  if (!MAY_BE_STYLE.test(written)) return NAMES.get(written) ?? 0;
  if (HIDDEN_WHEN_WIDE.test(written)) return Style.Narrow;
  if (SHOWN_SOMETIMES.test(written)) return Style.Revealable;
  const name = hyphenated(written);
  return NAMES.get(name) ?? (READER_ONLY.test(name) ? Style.ReaderOnly : SIDE_MARGIN.test(name) ? Style.Apart : 0);
}

/** Returns a reader of the styles that class names and attributes stand for. */
export function namedStyleReader(): (element: Element) => number {
  const ofNames = byClassNames(styleOfName);
  return ({ classes, tag, attributes }) => {
    let style = ofNames(classes) | (tag.includes("-") ? Style.Apart : 0);
    for (let at = 0; at < attributes.length; at += 2) style |= styleOfAttribute(attributes[at], attributes[at + 1]);
    return style;
  };
}

function styleOfAttribute(name: string, value: string): number {
  if (name === "role") return ROLES.get(value) ?? 0;
  if (name === "hidden") return Style.Hidden;
  if (name === "data-a-strike") return value === "true" ? Style.Struck : 0;
  return SWITCHED.has(name) ? Style.Revealable : 0;
}
