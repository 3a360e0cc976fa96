import type { Element } from "../parse/element.ts";
import type { Survey } from "../survey/survey.ts";
import { describePosts, labelComments, labelThread } from "../threads/label_posts.ts";
import { findPosts, type Post } from "../threads/posts.ts";
import { threadOf } from "../threads/thread.ts";
import { choose, findMain, widenMain } from "./main_content.ts";
import { setAside, setAsideQuotations } from "./set_aside.ts";

/**
 * Marks a cleaned page's main content, which is a thread's posts or else one box, and makes the rest peripheral. Adds
 * the titles of posts and comments to `labels`.
 */
export function chooseContent(
  survey: Survey,
  labels: Map<Element, string>,
  url: string | undefined,
): { main: Element; thread?: Post[] } {
  const { root } = survey;
  const posts = describePosts(survey, findPosts(root));
  const thread = threadOf(survey, posts, url);
  if (thread) {
    setAsideQuotations(thread.texts);
    root.standing = "peripheral";
    thread.texts.forEach(choose);
    labelThread(thread.members, new Set(thread.texts), thread.opener, labels);
    return { main: root, thread: posts };
  }
  const main = widenMain(findMain(root));
  setAside(main);
  root.standing = "peripheral";
  choose(main);
  // An article has an author too, but only a comment's goes into the path.
  const isArticle = (body: Element) =>
    body.contains(main) || (body.inheritedStanding === "main" && body.size >= main.size / 2);
  const comments = posts.filter(({ body, author }) => author !== "" && !isArticle(body));
  if (comments.length > 1) labelComments(comments, labels);
  return { main };
}
