import { collapse, type Element } from "../parse/element.ts";
import { Hint } from "../survey/hints.ts";
import { Holds } from "../survey/measure.ts";
import { words } from "../parse/tags.ts";

/** One message of a thread, or one comment under an article. */
export interface Post {
  /** Its text. */
  body: Element;
  /** The smallest element that holds both its text and its author. */
  box: Element;
  /** Its author, if the page names one. */
  author: string;
  /** The element that the author's name was read from. */
  signature?: Element;
}

const NEVER_A_BODY = words("a code h1 h2 h3 h4 pre textarea");
/** How far above a post's text its author is looked for. */
const FARTHEST_AUTHOR = 8;
/** How much text a post's subject, author and date come to. */
const SIGNATURE_LINE = 150;
const LONGEST_NAME = 50;
const NOT_A_NAME = /\d:\d\d|^(?:log|sign) ?in$/i;
const PROFILE_URL =
  /\/(?:u|users?|members?|profile|people)\/[^/]|(?:member|memberlist|profile)\.php|user\?id=|\/[~@][\w.-]+$/;

/** The posts on a page, in page order. */
export function findPosts(root: Element): Post[] {
  const bodies: Element[] = [];
  collectBodies(root, 0, bodies);
  /** For each element around a post's text, the first such text in it. */
  const firstBody = new Map<Element, Element>();
  for (const body of bodies) {
    for (let at: Element | undefined = body; at && !firstBody.has(at); at = at.parent) firstBody.set(at, body);
  }
  return bodies.map((body) => {
    let box: Element | undefined = body;
    for (
      let climbed = 0;
      box && climbed <= FARTHEST_AUTHOR && firstBody.get(box) === body;
      climbed++, box = box.parent
    ) {
      const signed = authorIn(box, body, firstBody);
      if (signed) return { body, box, ...signed };
    }
    return { body, box: body, author: "" };
  });
}

/** `reach` counts the levels within which a plainly named `content` or `text` still belongs to a post. */
function collectBodies(parent: Element, reach: number, bodies: Element[]): void {
  const { children } = parent;
  for (let at = 0; at < children.length; at++) {
    const element = children[at];
    if (typeof element === "string" || element.standing === "dropped" || NEVER_A_BODY.has(element.tag)) continue;
    const isPost = element.is(Hint.Post) || element.tag === "article";
    if (element.size > 0 && (element.is(Hint.PostBody) || (reach > 0 && element.is(Hint.Body) && !isPost))) {
      for (const body of narrowed(element)) bodies.push(body);
      continue;
    }
    const before = bodies.length;
    if (element.holds & (Holds.Post | Holds.Article) || reach > 0 || isPost) {
      collectBodies(element, isPost ? 3 : reach - 1, bodies);
    }
    if (
      element.is(Hint.Post) && bodies.length === before && element.holds & Holds.Paragraph &&
      element.find((inner) => isAuthor(inner) || /vote|score/i.test(inner.className))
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
function authorIn(
  box: Element,
  body: Element,
  firstBody: Map<Element, Element>,
): Pick<Post, "author" | "signature"> | undefined {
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
  if (declared?.trim()) return { author: collapse(declared) };
  for (const element of [...marked, ...around.filter(isAuthor)].slice(0, 12)) {
    if (/avatar/i.test(element.className) && element.size < 3) continue;
    const signature = element.find((inner) => inner.get("itemprop") === "name") ??
      element.find((inner) => (inner.is(Hint.Author) || /^(?:a|b|strong)$/.test(inner.tag)) && inner.size > 1) ??
      element;
    const author = collapse(signature.get("content") ?? signature.shownText);
    if (author.length > 1 && author.length <= LONGEST_NAME && !NOT_A_NAME.test(author)) return { author, signature };
  }
}
