import type { Element } from "../parse/element.ts";
import { Hint } from "./hints.ts";
import { FALLBACK_END } from "../parse/parse_html.ts";
import type { Survey } from "./survey.ts";
import { DEEPEST } from "../parse/tree_builder.ts";
import { Style } from "../style/style.ts";

/** Puts content where a browser would show it: streamed parts in their places, and a shadow tree's slots filled. */
export function unveil(survey: Survey): void {
  for (const template of survey.all("template")) {
    if (template.has("shadowrootmode") || template.has("shadowroot")) attachShadow(template);
  }
  for (const { part, place } of survey.streamed) {
    part.style &= ~Style.Hidden;
    if (!place || place.children.length > 0 || depthOf(place) > DEEPEST) continue;
    if (place.id.includes("B:")) dropFallback(place);
    place.tag = "slot";
    moveChildren(part, place);
  }
  if (survey.streamed.length === 0) fillPlaceholder(survey);
}

/** Other frameworks stream too: text hidden at the end of the page, for a box that says it is loading. */
function fillPlaceholder({ root, hidden }: Survey): void {
  const parts = hidden.filter((part) =>
    part.parent === root && part.id !== "" && !part.is(Hint.Aside | Hint.Navigation | Hint.Consent) &&
    part.find(({ tag }) => tag === "p") && !part.find(({ tag }) => tag === "button" || tag === "input")
  );
  const isPlaceholder = ({ children: [text, more] }: Element) =>
    !more && typeof text === "string" && /^\s*loading[.…\s]*$/i.test(text);
  const place = parts.length > 0 ? root.find(({ tag }) => tag === "main")?.find(isPlaceholder) : undefined;
  if (!place || place.closest((at) => at.looks(Style.Hidden | Style.ReaderOnly) || at.standing === "dropped")) return;
  place.tag = "div";
  place.children = [];
  for (const part of parts) moveChildren(part, place);
}

function depthOf(element: Element): number {
  let depth = 0;
  for (let at = element.parent; at; at = at.parent) depth++;
  return depth;
}

function moveChildren(from: Element, to: Element): void {
  for (const child of from.children) to.append(child);
  from.children = [];
}

function dropFallback(place: Element): void {
  const fallback: Element[] = [];
  for (let at = place.next; at && at.tag !== "template" && fallback.length < 100; at = at.next) {
    if (at.tag === FALLBACK_END) return fallback.forEach((element) => element.standing = "dropped");
    fallback.push(at);
  }
}

function attachShadow(template: Element): void {
  template.tag = "slot";
  const host = template.parent!;
  if (host.children.find((child) => typeof child !== "string") !== template) return;
  const slots = new Map<string, Element>();
  for (const slot of template.findAll(({ tag }) => tag === "slot").reverse()) {
    if (depthOf(slot) < DEEPEST) slots.set(slot.get("name") ?? "", slot);
  }
  const filled = new Set<Element>();
  host.children = host.children.filter((child) => {
    const slot = child !== template && slots.get(typeof child === "string" ? "" : child.get("slot") ?? "");
    if (!slot || (typeof child === "string" && !filled.has(slot) && child.trim() === "")) return true;
    if (!filled.has(slot)) slot.children = [];
    filled.add(slot);
    slot.append(child);
    return false;
  });
}
