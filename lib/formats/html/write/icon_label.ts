import { collapse, type Element } from "../parse/element.ts";
import { Style } from "../style/style.ts";

const MARKS: [RegExp, string][] = [
  [
    /\b(?:times|xmark|cross|close|remove|no|unsupported|not-(?:included|supported)|(?:fa|bi|icon|lucide|octicon|mdi)-x)\b/,
    "✗",
  ],
  [/\b(?:check|checkmark|tick|ok|yes)\b/, "✓"],
  [/\b(?:minus|dash)\b/, "–"],
];
const ICONS = new Set(["i", "span", "svg", "use", "img"]);

/** What a cell without text says through an icon. */
export function iconLabel(cell: Element): string {
  const labelOf = (element: Element) =>
    element.get("aria-label") ?? element.get("title") ??
      (element.tag === "title" || element.looks(Style.ReaderOnly) ? element.rawText : undefined);
  const labelled = cell.find((element) => element.tag !== "button" && labelOf(element)?.trim());
  const label = collapse(labelOf(labelled ?? cell) ?? "");
  if (label !== "") return label;
  if (!cell.find(({ tag }) => ICONS.has(tag))) return /^(?:yes|no)$/.test(cell.className) ? markOf(cell)! : "";
  const glyph = cell.find((inner) => inner.get("aria-hidden") === "true" || /\bmaterial-/.test(inner.className));
  const icon = cell.find((inner) => ICONS.has(inner.tag) && markOf(inner));
  return collapse(glyph?.rawText ?? "") || (icon ? markOf(icon)! : "");
}

/** The mark that an icon's class, file or symbol is named after. */
function markOf(icon: Element): string | undefined {
  const file = (icon.get("src") ?? icon.get("href") ?? icon.get("xlink:href") ?? "").split(/[/#]/).at(-1)!;
  const names = [
    icon.className.replace(/\bno-\S+/g, ""),
    icon.get("data-icon"),
    icon.get("data-testid"),
    file.length < 60 ? file : "",
  ]
    .join(" ").replace(/([a-z])([A-Z])/g, "$1-$2").replaceAll("_", "-").toLowerCase();
  return MARKS.find(([name]) => name.test(names))?.[1];
}
