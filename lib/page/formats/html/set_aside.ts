import { collapse, type Element } from "./element.ts";
import { Holds } from "./measure.ts";
import { BLOCKS, HEADINGS } from "./tags.ts";
import { T } from "./main_content.ts";

const OTHER_PAGES =
  /^(?:related (?:posts?|articles?|content|products?|stories|news|reads?|items)|(?:you (?:may|might|will)|customers) also\b|(?:more|latest|recent|popular|trending|recommended|similar|other) (?:posts|articles|stories|news|reads|products|from\b|like this|for you)|(?:read|up) next|keep reading|recently viewed|share (?:this|on)|about the authors?$|leave a (?:reply|comment)|(?:subscribe|sign up) (?:to|for) (?:our|the) newsletter|was this \w+ helpful|(?:table of )?contents$|on this page$|in this article$)/i;

/** Within the main content, marks as peripheral the boxes that lead elsewhere, and drops repeated image descriptions. */
export function setAside(main: Element): void {
  const mostlyProse = main.prose > main.size * 0.6;
  const described = new Set<string>();

  function visit(parent: Element): void {
    if (parent.holds & Holds.OwnText) return;
    let previous: Element | undefined;
    for (const element of parent.children) {
      if (typeof element === "string" || element.standing !== "plain") continue;
      const { tag } = element;
      if (tag === "img") describeOnce(element);
      else if (tag === "table" || tag === "pre" || HEADINGS.has(tag)) previous = element;
      else if (
        BLOCKS.has(tag) && element.size < main.size * T.box &&
        (isTitledBox(element) || (mostlyProse && isLinkBox(element, previous)))
      ) {
        element.standing = "peripheral";
      } else visit(element);
      if (element.size > 0) previous = element;
    }
  }

  /** An image beside no text, whose description repeats an earlier one or the title of its card. */
  function describeOnce(image: Element): void {
    const alt = collapse(image.get("alt") ?? "");
    if (alt === "") return;
    const card = image.closest(({ size }) => size > 0);
    if (card && BLOCKS.has(card.tag) && card.tag === "li" && !(card.holds & Holds.Block)) return;
    if (
      described.has(alt) ||
      (card && card.size < 1000 && card.children.length < 30 && collapse(card.rawText).includes(alt))
    ) image.standing = "dropped";
    else if (
      T.img && card && card !== main && card.size < T.img && card.holds & Holds.Link && card.holds & Holds.Heading
    ) image.standing = "peripheral";
    described.add(alt);
  }

  visit(main);
}

/** A box whose only heading, at its top, announces other pages. */
function isTitledBox(box: Element): boolean {
  if (!(box.holds & Holds.Heading) || box.holds & (Holds.Pre | Holds.H1 | Holds.Table)) return false;
  let first: Element | undefined = box;
  while (first && !HEADINGS.has(first.tag)) {
    first = first.children.find((child): child is Element => typeof child !== "string" && child.size > 0);
  }
  return first !== undefined && first.size < 60 && (box.linkSize > 0 || box.holds & (Holds.Field | Holds.Link)) !== 0 &&
    OTHER_PAGES.test(collapse(first.rawText));
}

/** Links that no heading or sentence introduces. */
function isLinkBox(box: Element, previous: Element | undefined): boolean {
  if (box.size === 0 || box.linkSize < box.size * T.dense || box.holds & (Holds.Heading | Holds.Pre | Holds.Table)) {
    return false;
  }
  if (box.tag !== "div" && box.tag !== "ul" && box.tag !== "section") return false;
  if (
    previous &&
    (HEADINGS.has(previous.tag) || previous.tag === "p" || previous.holds & Holds.Heading && previous.size < 100)
  ) return false;
  return box.parent!.size > box.size && !/^(?:li|dd|details)$/.test(box.parent!.tag) &&
    box.findAll(({ tag }) => tag === "a").length >= T.links;
}
