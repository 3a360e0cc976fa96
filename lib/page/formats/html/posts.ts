import { collapse, type Element } from "./element.ts";

import { Hint } from "./hints.ts";
import { Holds } from "./measure.ts";
import { words } from "./tags.ts";

/** One message of a thread, or one comment under an article. */
export interface Post {
  /** Its text. */
  body: Element;
  /** The smallest element that holds both its text and its author. */
  box: Element;
  /** Its author, if the page names one. */
  label: string;
}

const NEVER_A_BODY = words("a code h1 h2 h3 h4 pre textarea");
/** How far above a post's text its author is looked for. */
const FARTHEST_AUTHOR = 8;
/** How much text a post's subject, author and date come to. */
const SIGNATURE_LINE = 150;
const PROFILE_URL =
  /\/(?:u|users?|members?|profile|people)\/[^/]|(?:member|memberlist|profile)\.php|user\?id=|\/[~@][\w.-]+$/;

/** The posts on a page that name an author, in page order. */
export function findPosts(root: Element): Post[] {
  const bodies: Element[] = [];
  collectBodies(root, 0, bodies);
  /** For each element around a post's text, the first such text in it. */
  const firstBody = new Map<Element, Element>();
  for (const body of bodies) {
    for (let at: Element | undefined = body; at && !firstBody.has(at); at = at.parent) firstBody.set(at, body);
  }
  const posts: Post[] = [];
  for (const body of bodies) {
    let box: Element | undefined = body;
    let label: string | undefined;
    for (
      let climbed = 0;
      box && climbed <= FARTHEST_AUTHOR && firstBody.get(box) === body;
      climbed++, box = box.parent
    ) {
      if ((label = labelIn(box, body, firstBody))) break;
    }
    posts.push(label ? { body, box: box!, label } : { body, box: body, label: "" });
  }
  return posts;
}

/** `reach` counts the levels within which a plainly named `content` or `text` still belongs to a post. */
function collectBodies(parent: Element, reach: number, bodies: Element[]): void {
  for (const element of parent.children) {
    if (typeof element === "string" || element.standing === "dropped" || NEVER_A_BODY.has(element.tag)) continue;
    const isPost = element.is(Hint.Post) || element.tag === "article";
    if (element.size > 0 && (element.is(Hint.PostBody) || (reach > 0 && element.is(Hint.Body) && !isPost))) {
      for (const body of narrowed(element)) bodies.push(body);
      continue;
    }
    const before = bodies.length;
    if (element.holds & Holds.Block || element.holds & Holds.Post || reach > 0 || isPost) {
      collectBodies(element, isPost ? 3 : reach - 1, bodies);
    }
    if (
      element.is(Hint.Post) && bodies.length === before && element.holds & Holds.Paragraph && element.find(isAuthor)
    ) {
      bodies.push(element);
    }
  }
}

/** A `postbody` may wrap the author's line, the text proper and replies. A post that quotes or embeds another is one. */
function narrowed(body: Element): Element[] {
  const inner: Element[] = [];
  collectBodies(body, 3, inner);
  const rest = inner.reduce((size, { prose }) => size - prose, body.prose);
  const quoted = inner.length < 20 &&
    inner.some((text) => text.parent!.closest((at) => at === body || at.tag === "blockquote") !== body);
  if (inner.length === 0 || quoted || rest > SIGNATURE_LINE * inner.length) return [body];
  const first = inner[0];
  return rest <= 0 || body.find((element) => isAuthor(element) && !first.contains(element)) ? inner : [body];
}

function isAuthor(element: Element): boolean {
  return element.is(Hint.Author) || (element.tag === "a" && PROFILE_URL.test(element.get("href") ?? ""));
}

/** The author that `box` gives for `body`, looked for outside every post's text. */
function labelIn(box: Element, body: Element, firstBody: Map<Element, Element>): string | undefined {
  const around: Element[] = [];
  const gather = (parent: Element) => {
    for (const child of parent.children) {
      if (typeof child === "string" || child === body || around.length > 500) continue;
      if ((firstBody.get(child) ?? body) !== body || child.tag === "blockquote") continue;
      if (child.standing !== "plain" && child.is(Hint.Navigation) && !child.is(Hint.Author)) continue;
      around.push(child);
      gather(child);
    }
  };
  if (box !== body || !body.is(Hint.PostBody | Hint.Body)) gather(box);
  const declared = box.get("data-author") ?? box.get("author") ?? box.get("data-username");
  // Where an editor and the author are both named, the author is the one marked as such.
  const marked = around.filter((element) => element.get("itemprop") === "author");
  return collapse(declared ?? "") || firstOf([...marked, ...around.filter(isAuthor)], nameIn);
}

function firstOf(elements: Element[], read: (element: Element) => string | undefined): string | undefined {
  for (const element of elements.slice(0, 12)) {
    const text = read(element);
    if (text) return text;
  }
}

function nameIn(element: Element): string | undefined {
  if (/avatar/i.test(element.className) && element.size < 3) return undefined;
  const named = element.find((inner) => inner.get("itemprop") === "name") ??
    element.find((inner) => (inner.is(Hint.Author) || /^(?:a|b|strong)$/.test(inner.tag)) && inner.size > 1) ?? element;
  const name = collapse(named.get("content") ?? named.rawText);
  return name.length > 1 && name.length <= 50 ? name : undefined;
}
