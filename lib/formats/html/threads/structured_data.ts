import { decodeHTML } from "entities/decode";
import type { Survey } from "../survey/survey.ts";

export type Role = "question" | "accepted" | "answer" | "comment";

/** What schema.org data or markup says of a post. */
export interface PostFacts {
  role?: Role;
  score?: string;
  author?: string;
}

const ROLE_OF_PROPERTY = new Map<string, Role>([["acceptedAnswer", "accepted"], ["suggestedAnswer", "answer"], [
  "comment",
  "comment",
]]);
const DEEPEST = 12;
const KEY_LENGTH = 48;

/** The page's JSON-LD, unparsed. */
export function structuredData(survey: Survey): string[] {
  return survey.all("script").filter((script) => script.get("type") === "application/ld+json").map(({ rawText }) =>
    rawText
  );
}

/** What the page's JSON-LD says of its posts, by the `textKey` of each. */
export function describedPosts(survey: Survey): Map<string, PostFacts> {
  const posts = new Map<string, PostFacts>();
  function visit(value: unknown, role: Role | undefined, depth: number): void {
    if (typeof value !== "object" || value === null || depth > DEEPEST) return;
    if (Array.isArray(value)) return value.forEach((item) => visit(item, role, depth + 1));
    const { "@type": type, text, upvoteCount, author } = value as Record<string, unknown>;
    const key = typeof text === "string" ? textKey(decodeHTML(text.slice(0, 2000).replace(/<[^<>]*>/g, ""))) : "";
    if (key !== "" && posts.get(key)?.role !== "accepted") {
      const name = (author as { name?: unknown } | undefined)?.name;
      posts.set(key, {
        role: type === "Question" ? "question" : role,
        score: /^-?\d+$/.test(String(upvoteCount)) ? String(upvoteCount) : undefined,
        author: typeof name === "string" ? name : undefined,
      });
    }
    for (const [name, inner] of Object.entries(value)) visit(inner, roleOfProperty(name), depth + 1);
  }
  for (const data of structuredData(survey).filter((data) => /"(?:QAPage|upvoteCount|suggestedAnswer)"/.test(data))) {
    try {
      visit(JSON.parse(data), undefined, 0);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  return posts;
}

export function roleOfProperty(name: string): Role | undefined {
  return ROLE_OF_PROPERTY.get(name);
}

/** The first letters and digits of a post, which are the same however it is marked up. */
export function textKey(text: string): string {
  return text.replace(/[^\p{L}\p{N}]+/gu, "").slice(0, KEY_LENGTH).toLowerCase();
}
