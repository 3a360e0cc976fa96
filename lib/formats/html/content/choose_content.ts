import type { Element } from "../parse/element.ts";
import { choose, findMain } from "./main_content.ts";
import { findPosts, labelPosts, type Post } from "../threads/posts.ts";
import { setAside, setAsideQuotations } from "./set_aside.ts";
import type { Survey } from "../survey/survey.ts";
import { threadOf } from "../threads/thread.ts";

/**
 * Marks a cleaned page's main content, which is a thread's posts or else one box, and makes the rest peripheral. Adds
 * the authors of posts and comments to `labels`.
 */
export function chooseContent(
  survey: Survey,
  labels: Map<Element, string>,
  url: string | undefined,
): { main: Element; thread?: Post[] } {
  const { root } = survey;
  const posts = findPosts(root);
  const texts = threadOf(survey, posts, url);
  if (texts) {
    setAsideQuotations(texts);
    root.standing = "peripheral";
    texts.forEach(choose);
    labelPosts(posts, labels);
    return { main: root, thread: posts };
  }
  const main = findMain(root);
  setAside(main);
  root.standing = "peripheral";
  choose(main);
  // An article has an author too, but only a comment's goes into the path.
  const isArticle = (body: Element) =>
    body.contains(main) || (body.inheritedStanding === "main" && body.size >= main.size / 2);
  const comments = posts.filter(({ body, label }) => label !== "" && !isArticle(body));
  if (comments.length > 1) labelPosts(comments, labels);
  return { main };
}
