import { collapse, type Element } from "../parse/element.ts";
import { BLOCKS, words } from "../parse/tags.ts";
import { Style } from "../style/style.ts";
import { Holds } from "./measure.ts";

const CROSS = "✗", CHECK = "✓", DASH = "–";
const MARKS: [RegExp, string][] = [
  [
    /\b(?:times|xmark|cross|close|cancel|remove|ban|no|unsupported|unavailable|excluded|not-(?:included|supported|available)|(?:fa|bi|icon|lucide|octicon|mdi|feather|ph|ti|tabler)-(?:circle-)?x|x-(?:mark|circle|icon))\b|[✗✘✕✖❌×]/u,
    CROSS,
  ],
  [/\b(?:check|checkmark|tick|ok|yes|done|included)\b|[✓✔✅]/u, CHECK],
  [/\b(?:minus|dash)\b/, DASH],
];
/** How the common icon sets start to draw a cross and a check mark, for drawings that have no name. */
const PATHS: [RegExp, string][] = [
  [/^m ?(?:6[ ,]18 ?l? ?18[ ,]6|18[ ,]6 ?l? ?6[ ,]18|19 6\.41|6\.28 5\.22|4\.293 4\.293)/i, CROSS],
  [/^m ?(?:5 13l4 4|20[ ,]6 ?l? ?9[ ,]17|4\.5 12\.75|9 16\.17|16\.70[47] [45]\.)/i, CHECK],
];
const ICONS = words("i span svg use img");
const CONTROLS = words("a button label summary h1 h2 h3 h4 pre code");
/** A verdict is on a feature's name, and not on a paragraph. */
const LONGEST_FEATURE = 200;

/** Whether an element may be an icon, or a list item whose mark comes from a style sheet. */
export function mayGiveVerdict(element: Element): boolean {
  const { tag, children, className } = element;
  if (tag === "svg" || element.looks(Style.Checked | Style.Crossed)) return true;
  if (tag === "img") return !element.get("alt");
  if (tag === "li") return className !== "" && markOfItem(element) !== undefined;
  if (tag === "i" || tag === "span" || tag === "em") {
    return children.length === 0 ? className !== "" || element.attributes.length > 0 : isGlyph(element);
  }
  return tag.endsWith("-icon");
}

/** An icon whose text is its name or its shape. */
function isGlyph(icon: Element): boolean {
  return icon.className.startsWith("material-") || icon.tag.endsWith("-icon") ||
    (icon.get("aria-hidden") === "true" && /^\s*[✓✔✅✗✘✕✖❌×]\ufe0f?\s*$/u.test(icon.textStart(20)));
}

/**
 * Writes crosses beside text as `✗`, since a feature in a list would else seem to be included. Check marks and dashes
 * are often mere bullets, so they are written only in a list that has both a check mark and another mark.
 */
export function writeVerdicts(icons: Element[]): void {
  const verdicts = icons.flatMap((icon) => {
    const item = itemOf(icon), mark = item && (icon === item ? markOfItem(icon) : markOf(icon));
    return mark ? [{ icon, item, mark }] : [];
  });
  const marksInList = new Map<Element | undefined, Set<string>>();
  for (const { item, mark } of verdicts) {
    marksInList.set(listOf(item), (marksInList.get(listOf(item)) ?? new Set<string>()).add(mark));
  }
  const byItem = new Map<Element, typeof verdicts>();
  for (const verdict of verdicts) byItem.get(verdict.item)?.push(verdict) ?? byItem.set(verdict.item, [verdict]);
  for (const [item, own] of byItem) {
    const drawn = own.filter(({ icon }) => icon !== item);
    const { icon, mark } = drawn[0] ?? own[0];
    const marks = marksInList.get(listOf(item))!, contrasted = marks.has(CHECK) && marks.size > 1;
    // Outside a list, a lone cross most often closes a notice.
    if (
      !contrasted &&
      (mark !== CROSS || (!/^(?:li|td|dd)$/.test(item.tag) && !(startsWith(item, icon) && isPlainCross(icon))))
    ) continue;
    // In a menu or a form it is a button.
    if (!contrasted && item.holds & (Holds.Field | Holds.Link) && !isPlainCross(icon) && icon !== item) continue;
    const inPlace = drawn.length > 1 || (icon.parent === item && !startsWith(item, icon));
    for (const { icon, mark } of drawn) {
      Object.assign(icon, {
        tag: "span",
        children: inPlace ? [` ${mark} `] : [],
        attributes: [],
        standing: "plain",
        hints: 0,
        style: 0,
      });
    }
    if (!inPlace) prefix(item, mark + " ");
  }
}

function isPlainCross(icon: Element): boolean {
  return icon.looks(Style.Crossed) || /times|xmark|cross|-x\b/.test(icon.className);
}

function listOf(item: Element): Element | undefined {
  return item.tag === "td" ? item.parent!.parent : item.parent;
}

/** The nearest box with text, if the icon is shown in it and is no part of a control. */
function itemOf(icon: Element): Element | undefined {
  const own = isGlyph(icon) ? icon.size : 0;
  let item: Element | undefined;
  for (let at: Element | undefined = icon, climbed = 0; at && climbed < 6; at = at.parent, climbed++) {
    if ((CONTROLS.has(at.tag) && !isLinkedItem(at)) || at.looks(Style.Hidden | Style.Unreadable) || at.has("onclick")) {
      return undefined;
    }
    if (!item && at.tag === "td" && at.size <= own) return undefined;
    if (!item && at.size > own && (at.size > LONGEST_FEATURE || !isOnlyForReaders(at))) item = at;
  }
  return item && item.size <= LONGEST_FEATURE && item.children.length < 50 ? item : undefined;
}

/** A feature that links to its description, where a cross is no button. */
function isLinkedItem(link: Element): boolean {
  return link.tag === "a" && link.parent!.tag === "li" && link.size > 0 &&
    !/^\s*(?:close|cancel|clear|remove|delete)/i.test(link.textStart(50)) &&
    link.find((icon) => icon.size === 0 && isPlainCross(icon)) !== undefined;
}

function isOnlyForReaders(box: Element): boolean {
  return box.children.length < 50 &&
    box.children.some((child) => typeof child !== "string" && child.looks(Style.ReaderOnly) && child.size === box.size);
}

function startsWith(item: Element, icon: Element): boolean {
  const first = item.children.find((child) =>
    typeof child === "string" ? child.trim() !== "" : child.size > 0 || child.contains(icon)
  );
  return icon === item || (typeof first === "object" && first.contains(icon));
}

/** Puts text before the first text of a box, so that both are in one block. */
function prefix(box: Element, text: string): void {
  const first = box.children.find((child) =>
    typeof child === "string" ? child.trim() !== "" : child.shownText.trim() !== ""
  );
  if (typeof first === "object" && BLOCKS.has(first.tag)) prefix(first, text);
  else box.children = [text, ...box.children];
}

/** What a cell without text says through an icon. */
export function iconLabel(cell: Element): string {
  const labelled = cell.find((element) => element.tag !== "button" && labelOf(element)?.trim());
  const label = collapse(labelOf(labelled ?? cell) ?? "");
  if (label !== "") return label;
  if (!cell.find(({ tag }) => ICONS.has(tag))) return markOfItem(cell) ?? "";
  const glyph = cell.find((inner) => inner.get("aria-hidden") === "true" || /\bmaterial-/.test(inner.className));
  const icon = cell.find((inner) => ICONS.has(inner.tag) && markOf(inner));
  return collapse(glyph?.shownText ?? "") || (icon ? markOf(icon)! : "");
}

function labelOf(element: Element): string | undefined {
  return element.get("aria-label") ?? element.get("title") ??
    (element.tag === "title" || element.looks(Style.ReaderOnly) ? element.textStart(100) : undefined);
}

/** The mark that a style sheet puts beside an item or cell, or that its class stands for. */
function markOfItem(item: Element): string | undefined {
  if (item.looks(Style.Checked | Style.Crossed)) return item.looks(Style.Crossed) ? CROSS : CHECK;
  if (
    /(?:^| |--|is-|feature-)(?:no|cross|excluded|unavailable|unsupported|not-(?:included|available))(?: |$)/.test(
      item.className,
    )
  ) return CROSS;
  return /(?:^| |--|is-|feature-)(?:yes|check|tick|included)(?: |$)/.test(item.className) ? CHECK : undefined;
}

/** The mark that an icon's class, file, symbol or label is named after, or that it draws. */
function markOf(icon: Element): string | undefined {
  if (icon.looks(Style.Checked | Style.Crossed)) return markOfItem(icon);
  const inner = icon.find(({ tag }) => tag === "use" || tag === "title");
  const source = icon.get("src") ?? (inner ?? icon).get("href") ?? (inner ?? icon).get("xlink:href") ?? "";
  const beside = icon.next?.looks(Style.ReaderOnly) ? labelOf(icon.next) : undefined;
  const label = labelOf(icon) ?? (inner && labelOf(inner)) ?? beside ?? (icon.tag === "svg" ? "" : icon.textStart(30));
  const names = [
    icon.className.replace(/\bno-\S+/g, ""),
    "icon-" + (icon.get("data-icon") ?? icon.get("name") ?? icon.get("icon") ?? icon.get("data-testid") ?? ""),
    source.length < 300 ? source.split(/[/#]/).at(-1)!.replace(/^.{30,}|\bno-/, "") : "",
    label.length < 20 ? label.trim().replaceAll(" ", "-") : "",
  ].join(" ").replace(/([a-z])([A-Z])/g, "$1-$2").replaceAll("_", "-").toLowerCase();
  if (names.includes("twitter") || /\bon X\b/.test(icon.parent!.textStart(100))) return undefined;
  const path = icon.find(({ tag }) => tag === "path")?.get("d") ?? "";
  return (MARKS.find(([name]) => name.test(names)) ?? PATHS.find(([start]) => start.test(path)))?.[1];
}
