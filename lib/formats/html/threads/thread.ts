import type { Element } from "../parse/element.ts";
import { Hint } from "../survey/hints.ts";
import { Holds } from "../survey/measure.ts";
import type { Post } from "./posts.ts";
import type { Survey } from "../survey/survey.ts";
import { type DescribedPost, isInComments } from "./label_posts.ts";
import { structuredData } from "./structured_data.ts";
import { holdsDataTable } from "../content/evidence.ts";

const THREAD_TYPE = /"(?:DiscussionForumPosting|QAPage)"|schema\.org\/(?:DiscussionForumPosting|QAPage)/;
const THREAD_URL =
  /\/\/(?:forums?|discuss\w*|community|bbs)\.|\/(?:forums?|boards?|threads?|topic|t|questions|issues|pull|discussions?|comments)\/.|\/post\/\d+$|viewtopic|showthread|item\?id=/;
const LATER_PAGE = /(?:\bpage[-=/_]?|[?&]start=)(?![01]\b)\d+/;
/** More text than this before the first post is a post in markup of its own, and not a notice. */
const LONG_OPENING = 400;
/** Running text this long is a paragraph of somebody's writing. */
const PARAGRAPH = 80;

export interface Thread {
  /** Its posts, comments on them included. */
  members: DescribedPost[];
  /** Its main content: the texts of the posts, after whatever opens it in other markup. */
  texts: Element[];
  /** The post that starts it, if this page has it. */
  opener?: Post;
}

/** The thread that a page is. Undefined for an article with comments. */
export function threadOf(survey: Survey, posts: DescribedPost[], url: string | undefined): Thread | undefined {
  const signed = posts.filter(({ author }) => author !== "");
  if (signed.length === 0 && posts.length < 2) return undefined;
  const inSideBox = (post: Post) => post.body.closest((at) => at.standing === "peripheral" && at.is(Hint.Aside));
  const members = posts.filter((post) => !inSideBox(post));
  const direct = members.filter((post) => !isInComments(post));
  if (members.length === 0) return undefined;
  const { opening, rest } = paragraphsOutside(survey.root, members);
  const postSize = members.reduce((sum, { body }) => sum + body.size, 0);
  const openingSize = opening.reduce((sum, { size }) => sum + size, 0);
  if (rest > postSize && signed.length < 3) return undefined;
  const declared = THREAD_URL.test(url ?? "") || declaresThread(survey, members[0]) ||
    members.some(({ role, author, score }) => (role === "accepted" || role === "answer") && (author || score));
  // A short opening text with many replies is a thread, not an article with comments.
  const introduction = openingSize + (areAlike(members) ? 0 : members[0].body.size);
  const discussed = signed.length >= 10 && introduction < Math.min(2000, postSize / 8);
  const postsOnly = signed.length > 1 && areAlike(members) &&
    openingSize + rest <= (direct.length > 0 ? postSize / 2 : 0);
  if (!declared && !discussed && !postsOnly) return undefined;
  // Forums write the opening post like the rest. Other sites write it in markup of its own, above the replies.
  const { box, body } = members[0];
  const isReply = isInComments(members[0]) ||
    /comment|comm?t|reply|answer/i.test(box.tag + box.className + body.className);
  // Where the replies have comments of their own, as answers do, those are asides.
  const main = direct.length > 1 ? direct : members;
  const isLaterPage = LATER_PAGE.test(url ?? "") || survey.all("link").some((link) => link.get("rel") === "prev");
  const opens = members[0].role === "question" ||
    !(isLaterPage || (isReply && (opening.length > 0 || isInComments(members[0]))));
  return {
    members,
    texts: [...isReply || openingSize > LONG_OPENING ? opening : [], ...main.map(({ body }) => body)],
    opener: opens ? members[0] : undefined,
  };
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

/** The writing that stands before the first post, and how much stands elsewhere outside posts. */
function paragraphsOutside(root: Element, posts: DescribedPost[]): { opening: Element[]; rest: number } {
  const boxes = new Set(posts.map(({ frame }) => frame));
  const around = new Set<Element>();
  for (const box of boxes) for (let at = box.parent; at && !around.has(at); at = at.parent) around.add(at);
  const opening = new Set<Element>();
  let rest = 0, started = false, titled = false;
  root.findAll((element) => {
    if (boxes.has(element)) return started = true;
    // What stands above the thread's title is the site's, such as a notice to all members.
    if (element.tag === "h1" && !started) {
      opening.clear();
      titled = true;
    }
    if (around.has(element)) return false;
    if (element.standing !== "plain") return true;
    if (titled && !started && isListing(element)) return opening.add(element);
    if (!(element.holds & Holds.OwnText) || element.prose < PARAGRAPH) return false;
    if (started) rest += element.prose;
    // The short lines and samples beside an opening paragraph belong with it.
    else opening.add(around.has(element.parent!) ? element : element.parent!);
    return true;
  });
  return { opening: [...opening], rest };
}

/** A table, a list, a sample or a run of cards: content that has no long paragraph. */
function isListing(box: Element): boolean {
  if (box.tag === "pre" || (box.tag === "table" && holdsDataTable(box))) return true;
  if (box.size < PARAGRAPH || box.holds & (Holds.H1 | Holds.Field)) return false;
  const items = box.elements;
  return /^(?:table|[uod]l)$/.test(box.tag) ||
    (items.length > 3 && items.every(({ tag, className }) => tag === items[1].tag && className === items[1].className));
}
