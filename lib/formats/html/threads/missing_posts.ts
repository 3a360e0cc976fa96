import { collapse } from "../parse/element.ts";
import { Hint } from "../survey/hints.ts";
import type { Post } from "./posts.ts";
import type { Survey } from "../survey/survey.ts";
import { structuredData } from "./structured_data.ts";

const COUNT =
  /^\(?(\d[\d,]*) (?:comments|replies|answers|responses)\)?$|^(?:comments|replies|answers) \(?(\d[\d,]*)\)?$/i;
const MORE =
  /^(?:(?:load|show|view|see) )?(?:\d+ )?(?:more|older|earlier|previous|remaining|hidden) (?:comments?|repl(?:y|ies)|answers|posts|items?)\b/i;

/** A sentence on the comments or pages that a thread has and this page lacks. */
export function missingPostsNote(
  survey: Survey,
  posts: Post[],
  resolve: (href?: string) => string | undefined,
): string | undefined {
  const { claimed, more } = claimsOf(survey);
  const [first, second] = posts;
  const opens = first.box.has("comment-count") || (second !== undefined && first.box.tag !== second.box.tag);
  const held = posts.length - Number(opens);
  const next = [...survey.all("link"), ...survey.all("a")].find((link) => link.get("rel") === "next");
  const nextUrl = resolve(next?.get("href"));
  const onward = nextUrl ? ` It goes on at ${nextUrl}` : "";
  if (claimed > held) return `The thread says it has ${claimed} comments, and this page holds ${held}.${onward}`;
  return more || nextUrl ? `The thread has more comments than this page holds.${onward}` : undefined;
}

function claimsOf(survey: Survey): { claimed: number; more: boolean } {
  let count: string | undefined, more = false;
  survey.root.findAll((element) => {
    if (element.is(Hint.Aside | Hint.PostBody) && element.standing !== "plain" || element.tag === "script") return true;
    if (element.attributes.length > 0) {
      const counted = /^(?:comment|answer)Count$/.test(element.get("itemprop") ?? "");
      count ??= counted ? element.get("content") ?? element.rawText : element.get("comment-count");
    }
    const [text] = element.children;
    if (typeof text !== "string" || text.length > 120 || element.children.length > 3) return false;
    const line = collapse(element.textStart(200));
    const elsewhere = element.tag === "a" && !element.get("href")?.includes("#");
    more ||= MORE.test(line);
    if (!elsewhere) count ??= COUNT.exec(line)?.slice(1).find(Boolean);
    return false;
  });
  count ??= structuredData(survey).map((data) => /"(?:comment|answer)Count"\s*:\s*"?(\d+)/.exec(data)?.[1]).find(
    Boolean,
  );
  return { claimed: parseInt(count?.replaceAll(",", "") ?? "0"), more };
}
