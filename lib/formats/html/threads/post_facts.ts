import { hyphenated } from "../parse/class_names.ts";
import { collapse, type Element } from "../parse/element.ts";
import { isLinkOrButton } from "../parse/tags.ts";
import { Style } from "../style/style.ts";
import { type PostFacts, type Role, roleOfProperty } from "./structured_data.ts";

const ACCEPTED_NAME =
  /(?:^|[ -])(?<!(?:not|un|has|can|no|with)-)(?:accepted|(?:accepted|best|correct|chosen|selected|marked)-(?:answer|solution|reply)|is-(?:answer|solution)|(?:message|post|reply|answer|comment)-(?:solution|solved|selected|best))(?: |$)/;
const ACCEPTED_BADGE =
  /^[✓✔✅\s]*(?:(?:accepted|best|correct|chosen|verified) (?:answer|solution|reply)|accepted|solution|marked as (?:the )?(?:answer|solution)|answer selected by .*|this answer (?:is|was|has been) accepted)[.!\s]*$/i;
const SCORE_NAME =
  /(?:^|[ -])(?<!(?:reputation|user|author|down)-)(?:score|points|(?:up)?votes|upvoter|(?:up)?vote-?(?:count|total|number))(?: |-post|-value|$)/;
const SCORE = /^\(?(?:score:? ?)?\+?([-−]?\d[\d,.]*k?)(?: ?(?:points?|(?:up)?votes?))?\)?$/i;
const SCORE_IN_WORDS = /^(?:score:? ?[-−+]?\d+|[-−+]?\d[\d,.]*k? (?:points?|(?:up)?votes?))$/i;

/**
 * What a post's markup says of its role and score. `frame` holds the post's `body`, and `around` are the other elements
 * in it, without those of other posts.
 */
export function factsInMarkup(frame: Element, body: Element, around: Element[]): PostFacts {
  const wrappers = [body];
  while (wrappers.at(-1) !== frame) wrappers.push(wrappers.at(-1)!.parent!);
  return { role: roleOf(wrappers, around), score: scoreOf([...wrappers, ...around]) };
}

function roleOf(wrappers: Element[], around: Element[]): Role | undefined {
  const names = hyphenated(wrappers.map(({ className, tag }) => `${className} ${tag}`).join(" "));
  const declared = wrappers.flatMap((wrapper) => (wrapper.get("itemprop") ?? "").split(" ")).map(roleOfProperty).filter(
    Boolean,
  );
  const types = wrappers.map((wrapper) => wrapper.get("itemtype")).join(" ");
  // A badge may be in every post, and shown only in one.
  const badges = around.filter(isAcceptedBadge);
  const shown = badges.some((badge) =>
    !badge.closest((at) =>
      at.looks(Style.Hidden | Style.Revealable) && !wrappers.includes(at) && !at.contains(wrappers[0])
    )
  );
  if (/\/Question\b/.test(types) || /(?:^|[ -])question(?: |-(?:body|text|content)|$)/.test(names)) return "question";
  if (shown || ACCEPTED_NAME.test(names) || (declared.includes("accepted") && badges.length === 0)) return "accepted";
  if (
    declared.some((role) => role !== "comment") || /\/Answer\b/.test(types) ||
    /(?:^|[ -])answer(?: |-(?:body|text|content)|$)/.test(names)
  ) return "answer";
}

/** A mark on the post itself, and not a button that would accept it or a link to another post. */
function isAcceptedBadge(element: Element): boolean {
  if (element.size > 60) return false;
  const label = element.get("aria-label") ?? element.get("title") ?? element.get("alt") ?? "";
  const says = ACCEPTED_BADGE.test(label) ||
    (element.children.length <= 3 && ACCEPTED_BADGE.test(collapse(element.textStart(200))));
  return (says || (element.size === 0 && /(?:^|[ -])accepted(?:[ -]|$)/.test(element.className))) &&
    !element.closest(isLinkOrButton) && !element.find(isLinkOrButton);
}

function scoreOf(elements: Element[]): string | undefined {
  const declared = elements.filter((element) => element.get("itemprop") === "upvoteCount");
  for (const element of [...declared, ...elements]) {
    const attribute = element.get("data-score") ?? element.get("score");
    const named = declared.includes(element) || (element.size < 20 && SCORE_NAME.test(hyphenated(element.className)));
    if (attribute === undefined && !named && (element.size > 14 || element.size < 6)) continue;
    const text = attribute ?? element.get("content") ?? collapse(element.textStart(300));
    // Old Reddit has a score for each way that the reader might vote.
    if (/\b(?:dis)?likes\b/.test(element.className)) continue;
    const score = attribute !== undefined || named || SCORE_IN_WORDS.test(text) ? SCORE.exec(text)?.[1] : undefined;
    if (score) return score;
  }
}
