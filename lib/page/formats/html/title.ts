import { collapse, type Element } from "./element.ts";
import { Hint } from "./hints.ts";
import { lineOf } from "./inline.ts";
import { choose } from "./main_content.ts";
import type { Survey } from "./survey.ts";
import { HEADINGS } from "./tags.ts";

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
  const textOf = (heading: Element) => collapse(heading.rawText.slice(0, 500)).toLowerCase();
  const lower = title.toLowerCase();
  const shown = survey.all("h1").slice(0, 50).filter((h1) =>
    h1.size > 0 && !h1.closest((at) => at.standing === "dropped")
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
    shown.find((h1) => h1.prose > 0 && !lower.endsWith(textOf(h1)));
  if (h1) return void choose(h1);
  const first = main.find((element) => HEADINGS.has(element.tag) && element.standing === "plain" && element.size > 0);
  if (first && main.standing !== "peripheral" && lower.includes(textOf(first).slice(0, 30))) return undefined;
  return title || undefined;
}
