import type { Element, Standing } from "../parse/element.ts";
import { Hint } from "../survey/hints.ts";
import { Holds } from "../survey/measure.ts";
import { HEADINGS, words } from "../parse/tags.ts";
import { isTooltip } from "../survey/stand_ins.ts";
import { holdsDataTable, isBuiltAsFurniture, SENTENCE } from "./evidence.ts";

const ALWAYS_CONTENT = new Set([...HEADINGS, ...words("dd dt pre td tr")]);
const NAMED_FURNITURE = Hint.Navigation | Hint.Aside | Hint.Comments | Hint.Meta | Hint.Consent;
const DECLARED = words("aside dialog footer form nav");
const NOTE_KIND = /(?:\b|_)(?:note|tip|hint|important|warning|caution|danger)(?:\b|_)/i;
const AGREES = /^\s*(?:i )?(?:accept|allow|agree|reject|decline|dismiss|got it|ok\b|confirm|alle |akzept|tout |acept)/i;

/** The standing of a box by its tag, its role and its names. A name counts for less than the others. */
export function furnitureStanding(box: Element, inContent: boolean, pageProse: number): Standing {
  const { tag } = box;
  if (box.hints === 0 && !DECLARED.has(tag) && tag !== "header") return "plain";
  if (tag === "aside" && isNote(box)) box.hints |= Hint.Note;
  if (isContentAnyway(box, pageProse)) return "plain";
  if (box.is(NAMED_FURNITURE) && isOnlyNamedSo(box, inContent)) return "plain";
  if (tag === "aside" && box.parent!.closest(({ tag }) => tag === "article") && holdsDataTable(box)) return "plain";
  if (tag === "footer" && inContent && box.prose > box.linkSize) return "peripheral";
  if (tag === "ul" && inContent && isUnderHeading(box) && !box.has("role") && box.is(Hint.Navigation)) {
    return "peripheral";
  }
  if (tag === "nav" || tag === "footer" || box.is(Hint.Navigation)) return navigation(box);
  const isHeader = tag === "header" || (box.is(Hint.Header) && !(box.holds & Holds.Heading));
  if (isHeader && !inContent && box.linkSize > box.size / 2) return navigation(box);
  return isAside(box) ? "peripheral" : "plain";
}

/** A name alone takes nothing out of an article: the box must be built as furniture too. */
function isOnlyNamedSo(box: Element, inContent: boolean): boolean {
  if (DECLARED.has(box.tag) || box.has("role") || box.size === 0 || isTooltip(box)) return false;
  const { children } = box.parent!;
  const amongText = children.length > 200 ||
    children.some((child) => typeof child !== "string" && child.tag === "p" && child.prose > 40);
  if (!(box.holds & Holds.Post) && !box.closest(isFooter) && holdsDataTable(box)) return true;
  return (inContent || amongText || box.parent!.is(Hint.Content)) && !isBuiltAsFurniture(box);
}

function isFooter({ tag, id, className }: Element): boolean {
  return tag === "footer" || /footer/i.test(id + className);
}

/** A list that a heading of the text introduces, such as one of downloads, whatever its class. */
function isUnderHeading(list: Element): boolean {
  const { children, holds } = list.parent!;
  return (holds & Holds.Paragraph) !== 0 && children.length < 500 &&
    children.some((child) => typeof child !== "string" && child.next === list && /^h[2-6]$/.test(child.tag));
}

/** An aside that its class, its type or its first word calls a note or a warning. */
function isNote(aside: Element): boolean {
  const [label] = aside.textStart(200).trim().split(/[:!]/);
  const title = aside.elements.find(({ size }) => size > 0);
  const names = [
    aside.className,
    aside.get("data-type"),
    aside.get("aria-label"),
    label.length < 12 && label,
    title && title.size < 12 && title.rawText,
  ];
  return NOTE_KIND.test(names.join(" ")) || /^(?:info|success)$/.test(aside.className);
}

function isContentAnyway(box: Element, pageProse: number): boolean {
  const { tag, holds } = box;
  if (ALWAYS_CONTENT.has(tag) && (tag !== "td" || !box.is(Hint.Navigation | Hint.Aside) || box.prose > box.linkSize)) {
    return true;
  }
  if (box.is(Hint.Footnote) ? box.prose > 0 : box.is(Hint.Note) && !box.is(Hint.Consent | Hint.Navigation)) return true;
  if (tag === "footer" && /^(?:blockquote|figure)$/.test(box.parent!.tag)) return true;
  // Sphinx writes a page's abstract so.
  if (tag === "aside" && box.className === "topic") return true;
  if (DECLARED.has(tag) || box.has("role") || box.is(Hint.Comments)) return false;
  if (isSectionOnTheSubject(box) || isFeatured(box)) return true;
  // On a chapter's first page, the contents are the content.
  if (box.className === "toc" && holds & Holds.Link && box.size > pageProse / 3) return true;
  const isText = box.prose > 500
    ? box.linkSize < box.size * 0.2
    : (holds & (Holds.Paragraph | Holds.Link | Holds.Field)) === Holds.Paragraph;
  // A wrapper may be named after the toolbar or the pager that it adds to a sample or a table.
  return (holds & Holds.Pre) !== 0 ||
    (box.is(Hint.Navigation) && isText && !/footer|share/i.test(box.className + box.id));
}

/** A box whose id is made from its heading, such as `navigation`, and that holds text and not links. */
function isSectionOnTheSubject(box: Element): boolean {
  const heading = box.className === "" ? box.elements[0] : undefined;
  const letters = (text: string) => text.toLowerCase().replace(/[^a-z]/g, "");
  return heading !== undefined && HEADINGS.has(heading.tag) && box.linkSize < box.size / 3 &&
    letters(heading.rawText) === letters(box.id);
}

/** One of several boxes alike that a second class singles out, such as the recommended one of a product's plans. */
function isFeatured(box: Element): boolean {
  if (!/recommended|popular/.test(box.className)) return false;
  const [kind, ...others] = box.classes, parent = box.parent!;
  return parent.children.length < 20 && others.some((name) => /recommended|popular/.test(name)) &&
    parent.elements.some((other) => other.className === kind && !other.is(Hint.Aside));
}

/** Only a box of links is dropped; other text in it may be content. */
function navigation(box: Element): Standing {
  const declared = box.tag === "nav" || box.tag === "footer" || box.has("role");
  const oneLink = box.tag === "a" && (box.holds & Holds.Link) !== 0;
  return box.prose < SENTENCE && (declared || (box.linkSize > box.size * 0.7 && !oneLink)) ? "dropped" : "peripheral";
}

function isAside(box: Element): boolean {
  const { tag, holds } = box;
  // Some frameworks wrap a whole page, or each post, in a form.
  if (tag === "form" && holds & Holds.Field && !(holds & (Holds.Pre | Holds.Table | Holds.Post))) {
    return box.prose < 1000 && !isFormOfText(box);
  }
  if (box.is(Hint.Signature) && box.parent!.closest((at) => at.is(Hint.Post | Hint.PostBody))) return true;
  if (box.is(Hint.Meta) && box.size < 500 && box.parent!.tag !== "dd") return true;
  if (box.is(Hint.Consent) && box.size < 1000 && /\b(?:we|site|website) uses? cookies/i.test(box.rawText)) return true;
  return tag === "aside" || tag === "dialog" || box.is(Hint.Aside | Hint.Comments);
}

function isFormOfText(form: Element): boolean {
  const isText = (child: Element) =>
    child.tag === "p" && !(child.holds & Holds.Field) && child.rawText.trimEnd().endsWith(".");
  return !form.is(Hint.Aside | Hint.Comments) && (form.holds & Holds.Heading) !== 0 && form.find(isText) !== undefined;
}

/** A cookie banner, as against a page's section on cookies. */
export function asksForConsent(box: Element): boolean {
  return !(box.holds & (Holds.Pre | Holds.Main | Holds.H1)) && box.size < 50_000 &&
    box.find((control) => (control.tag === "button" || control.tag === "a") && AGREES.test(control.textStart(200))) !==
      undefined;
}
