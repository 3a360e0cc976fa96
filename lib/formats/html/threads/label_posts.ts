import { collapse, type Element } from "../parse/element.ts";
import { Hint } from "../survey/hints.ts";
import { Holds } from "../survey/measure.ts";
import type { Survey } from "../survey/survey.ts";
import { factsInMarkup } from "./post_facts.ts";
import type { Post } from "./posts.ts";
import { describedPosts, type PostFacts, textKey } from "./structured_data.ts";

/** A post with the element that holds all of it: its votes, its signature and the comments on it. */
export type DescribedPost = Post & PostFacts & { frame: Element; trimmings: Element[] };

const TRIMMING = /avatar|flair|reputation|badge|post-?menu|action-?bar|add-link|link-separator/i;
const NAMES = { question: "Question", accepted: "Accepted answer", answer: "Answer", comment: "Comment" };
/** How far above a post's author and text its frame is looked for, and how many of its elements are looked at. */
const FARTHEST_FRAME = 6, MOST_ELEMENTS = 300;

/** Finds each post's frame, and what the markup or the JSON-LD says of its role and score. */
export function describePosts(survey: Survey, posts: Post[]): DescribedPost[] {
  if (posts.length === 0) return [];
  const described = describedPosts(survey);
  const comments = new Set(posts.filter(isInComments));
  const [inPosts, inComments] = [
    countsWithin(posts.filter((post) => !comments.has(post))),
    countsWithin([...comments]),
  ];
  const frames = posts.map((post) => frameOf(post, comments.has(post) ? [inPosts, inComments] : [inPosts]));
  const ofPosts = new Set([...frames, ...posts.map(({ body }) => body)]);
  const holdsPost = countsWithin(posts);
  return posts.map((post, at) => {
    const frame = frames[at], around: Element[] = [];
    frame.findAll((element) => ofPosts.has(element) || around.push(element) > MOST_ELEMENTS);
    const marked = factsInMarkup(frame, post.body, around.slice(0, MOST_ELEMENTS));
    const data = described.size > 0 ? described.get(textKey(post.body.textStart(2000))) : undefined;
    return {
      ...post,
      frame,
      trimmings: around.filter((element) => isTrimming(element, marked.score) && !holdsPost.has(element)),
      author: post.author || collapse(data?.author ?? "").slice(0, 50),
      role: marked.role === "accepted"
        ? marked.role
        : data?.role === "comment"
        ? marked.role
        : data?.role ?? marked.role,
      score: marked.score ?? data?.score,
    };
  });
}

/** What surrounds every post and says nothing of its subject: avatars, ranks, menus, and the score that is in its title. */
function isTrimming(element: Element, score: string | undefined): boolean {
  if (element.size > 100 || element.holds & Holds.Heading) return false;
  return TRIMMING.test(element.className) ||
    (element.size === score?.length && element.textStart(200).trim() === score);
}

export function isInComments({ body }: Post): boolean {
  return body.closest((at) => at.is(Hint.Comments) && at.standing === "peripheral") !== undefined ||
    body.closest(isDeclaredComment)?.closest((at) => /\/Answer$/.test(at.get("itemtype") ?? "")) !== undefined;
}

function isDeclaredComment(element: Element): boolean {
  return element.get("itemprop") === "comment";
}

/** For each element, how many of the posts lie in it. */
function countsWithin(posts: Post[]): Map<Element, number> {
  const counts = new Map<Element, number>();
  for (const { body } of posts) {
    for (let at: Element | undefined = body; at; at = at.parent) counts.set(at, (counts.get(at) ?? 0) + 1);
  }
  return counts;
}

/** The outermost element that is marked as a post, and takes in no more posts of the counted kinds. */
function frameOf({ box }: Post, counts: Map<Element, number>[]): Element {
  let frame = box;
  for (let at = box.parent, climbed = 0; at?.parent && climbed < FARTHEST_FRAME; at = at.parent, climbed++) {
    if (at.holds & Holds.H1 && !(box.holds & Holds.H1) || counts.some((count) => count.get(at) !== count.get(box))) {
      break;
    }
    if (at.is(Hint.Post) || at.tag === "article" || at.has("itemtype")) frame = at;
  }
  return frame;
}

/**
 * Titles each post of a thread with its role, author and score. `main` are the texts that are not comments on other
 * posts, and `opener` is the post that starts the thread, if this page has it.
 */
export function labelThread(
  posts: DescribedPost[],
  main: Set<Element>,
  opener: Post | undefined,
  labels: Map<Element, string>,
): void {
  const hasAnswers = posts.some(({ role }) => role === "accepted" || role === "answer" || role === "question");
  const isDeclared = posts.some(({ frame }) => frame.get("itemprop") === "suggestedAnswer");
  const answers = new Set<Element>();
  for (const post of posts) {
    const isOpener = post.body === opener?.body && post.role !== "answer" && post.role !== "accepted";
    const isNested = hasAnswers && !post.role && post.frame.parent?.closest((at) => answers.has(at));
    const isComment = isNested || (hasAnswers && !post.role && isDeclared && post.body.closest(isDeclaredComment));
    const role = !main.has(post.body) || isComment
      ? "comment"
      : post.role ?? (hasAnswers ? isOpener ? "question" : "answer" : undefined);
    answers.add(post.frame);
    label(post, role ? NAMES[role] : isOpener ? "Opening post" : "", hasAnswers && role !== "comment", labels);
  }
}

/** Titles the comments under an article. */
export function labelComments(comments: DescribedPost[], labels: Map<Element, string>): void {
  for (const comment of comments) label(comment, NAMES.comment, false, labels);
}

/** Moves a post's author into the heading path. A score of 0 is told only where posts compete by their scores. */
function label(
  { frame, author, signature, score, trimmings }: DescribedPost,
  name: string,
  ranked: boolean,
  labels: Map<Element, string>,
): void {
  const title = name && author ? `${name} by ${author}` : name || author;
  if (title !== "") labels.set(frame, score && (ranked || score !== "0") ? `${title} (score ${score})` : title);
  if (signature && !(signature.parent!.holds & Holds.OwnText)) signature.standing = "dropped";
  if (title !== "") { for (const element of trimmings) element.standing = "dropped"; }
}
