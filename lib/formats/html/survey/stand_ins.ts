import { collapse, type Element } from "../parse/element.ts";

/** The text that a browser shows for an element whose own text says nothing, if there is any. */
export function standInText(element: Element): string | undefined {
  const { tag } = element;
  if (tag === "input") {
    const isText = /^(?:text|url|number)$/.test(element.get("type") ?? "text");
    return isText && element.has("readonly") ? element.get("value") : undefined;
  }
  if (tag === "select" && element.parent!.tag === "td") {
    return element.find((option) => option.has("selected"))?.rawText;
  }
  const masked = element.get("data-cfemail");
  if (masked) return unmasked(masked);
  return element.children.length === 0 ? element.get("datetime") ?? element.get("data-tex") : undefined;
}

/** Cloudflare masks whatever looks like an address, `react@18.2.0` too: hex bytes, each XORed with the first. */
function unmasked(hex: string): string {
  const [key, ...bytes] = (hex.match(/[\da-f]{2}/gi) ?? []).map((pair) => parseInt(pair, 16));
  return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte ^ key));
}

/** The box that appears over a word, as against the wrapper of that word. */
export function isTooltip(element: Element): boolean {
  return element.get("role") === "tooltip" ||
    /popup-(?:container|content)|tooltip-?(?:text|content)/.test(element.className);
}

/** The labels of a diagram. An icon or a logo has one at most. */
export function diagramText(drawing: Element): string | undefined {
  if (drawing.has("aria-hidden") || drawing.get("role") === "img") return undefined;
  const labels = drawing.findAll(({ tag }) => tag === "text" || tag === "foreignobject")
    .map((label) => collapse(label.rawText)).filter(Boolean);
  return labels.length > 1 ? labels.join("; ") : undefined;
}
