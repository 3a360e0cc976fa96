import { collapse, type Element } from "../parse/element.ts";
import { Hint } from "../survey/hints.ts";
import { lineOf } from "../write/inline.ts";
import { choose } from "./main_content.ts";
import type { Survey } from "../survey/survey.ts";
import { HEADINGS } from "../parse/tags.ts";
import { Style } from "../style/style.ts";

const LARGEST_TITLE_BOX = 1500;

/**
 * Makes the page's `h1` main wherever it stands. If there is none, returns the `title` to head the page, unless the
 * content starts with a heading that says the same.
 */
export function chooseTitle(
  survey: Survey,
  main: Element,
  title: string,
  labels: Map<Element, string>,
): string | undefined {
  const textOf = (heading: Element) => collapse(heading.textStart(500)).toLowerCase();
  const lower = title.toLowerCase();
  // In a thread, a heading that a member wrote is not the page's.
  const isPosted = (h1: Element) => main.standing === "peripheral" && h1.closest((at) => at.is(Hint.PostBody));
  const shown = survey.all("h1").slice(0, 50).filter((h1) =>
    h1.size > 0 && !isPosted(h1) && !h1.closest((at) => at.standing === "dropped" || at.looks(Style.Hidden))
  );
  // A thread's title heads all of its posts, even where it is written in the first.
  const inPost = shown.find((h1) => lower.includes(textOf(h1).slice(0, 30)) || shown.length === 1);
  if (inPost?.closest((at) => labels.has(at) && !at.is(Hint.Panel)) && !inPost.closest((at) => at.is(Hint.PostBody))) {
    const text = lineOf(inPost);
    inPost.standing = "dropped";
    return text;
  }
  if (shown.some((h1) => h1.inheritedStanding === "main")) {
    return undefined;
  }
  // A site's name in an `h1` ends the title, or links to the home page.
  const h1 = shown.find((h1) => lower.startsWith(textOf(h1).slice(0, 30))) ??
    shown.find((h1) => main.standing === "main" && main.contains(h1) && h1.prose > 0) ??
    shown.find((h1) => (h1.prose > 0 || (h1.size > 20 && lower.includes(textOf(h1)))) && !lower.endsWith(textOf(h1)));
  if (h1) {
    for (const element of [h1, ...summaryParagraphs(h1, main)]) choose(element);
    return undefined;
  }
  const first = main.find((element) => HEADINGS.has(element.tag) && element.standing === "plain" && element.size > 0);
  if (first && main.standing !== "peripheral" && lower.includes(textOf(first).slice(0, 30))) return undefined;
  return title || undefined;
}

/** The sentences in the title's own box, where that stands apart from the main content. */
function summaryParagraphs(h1: Element, main: Element): Element[] {
  let box = h1;
  while (box.parent && !box.parent.contains(main) && box.parent.size < LARGEST_TITLE_BOX) box = box.parent;
  const beside = box === h1 && h1.next?.tag === "p" && main.parent ? [h1.next] : [];
  return [...beside, ...box.findAll(({ tag, standing }) => tag === "p" || standing !== "plain")]
    .filter(({ standing, prose, linkSize }) => standing === "plain" && prose > 20 + linkSize);
}
