import type { Element } from "../parse/element.ts";
import { Hint } from "../survey/hints.ts";
import { Holds } from "../survey/measure.ts";
import type { Post } from "./posts.ts";
import type { Survey } from "../survey/survey.ts";

const THREAD_TYPE = /"(?:DiscussionForumPosting|QAPage)"|schema\.org\/(?:DiscussionForumPosting|QAPage)/;
const THREAD_URL =
  /\/\/(?:forums?|discuss\w*|community|bbs)\.|\/(?:forums?|boards?|threads?|topic|t|questions|issues|pull|discussions?|comments)\/.|\/post\/\d+$|viewtopic|showthread|item\?id=/;
/** Running text this long is a paragraph of somebody's writing. */
const PARAGRAPH = 80;

/** The posts that make a page a thread, with whatever opens it in other markup. Undefined for an article with comments. */
export function threadOf(survey: Survey, posts: Post[], url: string | undefined): Element[] | undefined {
  const signed = posts.filter(({ label }) => label !== "");
  if (signed.length === 0 && posts.length < 2) return undefined;
  const inComments = (post: Post) => post.body.closest((at) => at.is(Hint.Comments) && at.standing === "peripheral");
  const inSideBox = (post: Post) => post.body.closest((at) => at.standing === "peripheral" && at.is(Hint.Aside));
  const members = posts.filter((post) => !inSideBox(post));
  const direct = members.filter((post) => !inComments(post));
  const { opening, rest } = paragraphsOutside(survey.root, members);
  const postSize = members.reduce((sum, { body }) => sum + body.size, 0);
  const openingSize = opening.reduce((sum, { prose }) => sum + prose, 0);
  if (members.length === 0 || (rest > postSize && signed.length < 3)) return undefined;
  const declared = THREAD_URL.test(url ?? "") || declaresThread(survey, members[0]);
  // A short opening text with many replies is a thread, not an article with comments.
  const introduction = openingSize + (areAlike(members) ? 0 : members[0].body.size);
  const discussed = signed.length >= 10 && introduction < Math.min(2000, postSize / 8);
  const postsOnly = signed.length > 1 && areAlike(members) &&
    openingSize + rest <= (direct.length > 0 ? postSize / 2 : 0);
  if (!declared && !discussed && !postsOnly) return undefined;
  // Forums write the opening post like the rest. Other sites write it in markup of its own, above the replies.
  const { box, body } = members[0];
  const isReply = inComments(members[0]) ||
    /comment|comm?t|reply|answer/i.test(box.tag + box.className + body.className);
  // Where the replies have comments of their own, as answers do, those are asides.
  return [...isReply ? opening : [], ...(direct.length > 1 ? direct : members).map(({ body }) => body)];
}

/** Whether the first post is written like a later one, or as an element made for posts. */
function areAlike([first, ...others]: Post[]): boolean {
  return first.box.tag.includes("-") ||
    others.some(({ body }) => body.tag === first.body.tag && body.className === first.body.className);
}

function declaresThread(survey: Survey, first: Post): boolean {
  return first.body.closest((at) => THREAD_TYPE.test(at.get("itemtype") ?? "")) !== undefined ||
    structuredData(survey).some((data) => THREAD_TYPE.test(data));
}

/** The page's JSON-LD, unparsed. */
export function structuredData(survey: Survey): string[] {
  return survey.all("script").filter((script) => script.get("type") === "application/ld+json").map(({ rawText }) =>
    rawText
  );
}

/** The writing that stands before the first post, and how much stands elsewhere outside posts. */
function paragraphsOutside(root: Element, posts: Post[]): { opening: Element[]; rest: number } {
  const boxes = new Set(posts.map(({ box }) => box));
  const around = new Set<Element>();
  for (const box of boxes) for (let at = box.parent; at && !around.has(at); at = at.parent) around.add(at);
  const opening = new Set<Element>();
  let rest = 0, started = false;
  root.findAll((element) => {
    if (boxes.has(element)) return started = true;
    // What stands above the thread's title is the site's, such as a notice to all members.
    if (element.tag === "h1" && !started) opening.clear();
    if (around.has(element)) return false;
    if (element.standing !== "plain") return true;
    if (!(element.holds & Holds.OwnText) || element.prose < PARAGRAPH) return false;
    if (started) rest += element.prose;
    // The short lines and samples beside an opening paragraph belong with it.
    else opening.add(around.has(element.parent!) ? element : element.parent!);
    return true;
  });
  return { opening: [...opening], rest };
}
