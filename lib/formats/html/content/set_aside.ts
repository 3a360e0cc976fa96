import { collapse, type Element } from "../parse/element.ts";
import { Hint } from "../survey/hints.ts";
import { Holds } from "../survey/measure.ts";
import { BLOCKS, HEADINGS } from "../parse/tags.ts";

const OTHER_PAGES =
  /^(?:related (?:posts?|questions|topics|threads|discussions|articles?|content|products?|stories|news|reads?|items)|(?:you (?:may|might|will)|customers) also\b|(?:more|latest|recent|popular|trending|recommended|similar|other|featured) (?:posts|articles|stories|news|reads|products|from\b|like this|for you)|(?:read|up) next|keep reading|recently viewed|share (?:this|on)|about the authors?$|leave a (?:reply|comment)|(?:subscribe|sign up) (?:to|for) (?:our|the) newsletter|was this \w+ helpful|(?:table of )?contents$|on this page$|in this article$)/i;
/** A page with more free-standing pictures than this is decorated with them. */
const FEW_PICTURES = 3;
const SHORT_QUOTATION = 150;
const CONTENT = Holds.Heading | Holds.Paragraph | Holds.Pre | Holds.Table;

/** Within the main content, marks as peripheral the boxes that lead elsewhere and the pictures that only decorate. */
export function setAside(main: Element): void {
  const pictures: Element[] = [];

  function visit(parent: Element): void {
    if (parent.holds & Holds.OwnText || parent.tag === "p") return;
    let previous: Element | undefined;
    for (let at = 0; at < parent.children.length; at++) {
      const element = parent.children[at];
      if (typeof element === "string" || element.standing !== "plain") continue;
      const { tag } = element;
      if (element.size === 0) {
        if (tag !== "p" && !(element.holds & CONTENT) && (isDescribed(element) || element.find(isDescribed))) {
          pictures.push(element);
        }
        continue;
      }
      const introduced = previous !== undefined && (previous.tag === "p" || HEADINGS.has(previous.tag));
      const small = element.size < main.size * 0.4;
      if (small && BLOCKS.has(tag) && (isTitledBox(element) || (!introduced && isRowOfLinks(element)))) {
        element.standing = "peripheral";
        if (element.holds & Holds.Heading) element.hints |= Hint.Aside;
      } else if (small && isContentsList(element, previous)) element.standing = "peripheral";
      else if (tag !== "table" && tag !== "pre" && !HEADINGS.has(tag)) visit(element);
      previous = element;
    }
  }

  visit(main);
  if (pictures.length > FEW_PICTURES) { for (const picture of pictures) picture.standing = "peripheral"; }
  setAsideAboveTitle(main);
}

function isDescribed(image: Element): boolean {
  return image.tag === "img" && !!image.get("alt");
}

/** A box whose first heading announces other pages. */
function isTitledBox(box: Element): boolean {
  if (!(box.holds & Holds.Heading) || box.holds & (Holds.Pre | Holds.H1 | Holds.Table)) return false;
  let first: Element | undefined = box;
  while (first && !HEADINGS.has(first.tag)) first = first.elements.find(({ size }) => size > 0);
  return first !== undefined && first.size < 60 &&
    (box.linkSize > 0 || (box.holds & (Holds.Field | Holds.Link)) !== 0) &&
    OTHER_PAGES.test(collapse(first.rawText));
}

/** A list of links into the page itself, which no sentence leads into. */
function isContentsList(list: Element, previous: Element | undefined): boolean {
  if ((list.tag !== "ul" && list.tag !== "ol") || list.holds & Holds.Link || list.linkSize < list.size * 0.9) {
    return false;
  }
  return list.parent!.tag !== "li" && list.findAll(({ tag }) => tag === "a").length > 3 &&
    !(previous?.tag === "p" && previous.rawText.trimEnd().endsWith(":"));
}

/** Several links with no other text, and not written as a list. */
function isRowOfLinks(box: Element): boolean {
  return box.tag === "div" && box.prose === 0 && !(box.holds & CONTENT) &&
    !box.find(({ tag }) => tag === "li" || tag === "dt") &&
    box.findAll(({ tag }) => tag === "a").length > 1;
}

/** Links above the page's title are the site's: breadcrumbs, version pickers, banners. */
function setAsideAboveTitle(main: Element): void {
  const title = main.holds & Holds.H1 ? main.find(({ tag, size }) => tag === "h1" && size > 0) : undefined;
  const above: Element[] = [];
  for (let at = title; at && at !== main; at = at.parent) {
    const siblings = at.parent!.elements;
    for (const sibling of siblings.slice(0, siblings.indexOf(at))) {
      if (sibling.standing === "plain") above.push(sibling);
    }
  }
  if (above.reduce((sum, { prose }) => sum + prose, 0) > main.prose / 3) return;
  for (const box of above) {
    const isText = box.is(Hint.Note) || box.holds & Holds.Pre || box.parent!.holds & Holds.OwnText || box.prose > 200;
    if (box.holds & Holds.Link && !isText) box.standing = "peripheral";
  }
}

/** A long quotation of an earlier post says nothing new. A short one shows what is being answered, and stays. */
export function setAsideQuotations(posts: Element[]): void {
  const earlier = new Set<string>();
  const sentencesOf = (element: Element) =>
    element.rawText.split(/[.!?\n]/).map(collapse).filter(({ length }) => length > 20);
  for (const post of posts) {
    for (const quotation of post.findAll(({ tag }) => tag === "blockquote")) {
      const sentences = quotation.size > SHORT_QUOTATION ? sentencesOf(quotation) : [];
      const repeated = sentences.filter((sentence) => earlier.has(sentence));
      if (repeated.length > sentences.length / 2 && quotation.size < post.size) quotation.standing = "peripheral";
    }
    for (const sentence of sentencesOf(post)) earlier.add(sentence);
  }
}
