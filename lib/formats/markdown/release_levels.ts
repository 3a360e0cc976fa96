import type { Token } from "markdown-it/browser";
import { withoutLinkTargets } from "../link.ts";
import { releasesAmong } from "../text/releases.ts";

const KIND_OF_CHANGE =
  /^\W*(?:added|break|bug|chang|chore|dep|doc|enhanc|feat|fix|improv|new|other|perf|refactor|remov|revert|secur)/i;

/**
 * The levels that make each release of a changelog one section, by the index of the inline token. Generated ones put
 * a patch under the release that follows it, and its list of fixes beside it; some name a release in a plain line.
 */
export function releaseLevels(tokens: Token[]): Map<number, number> {
  const lines = tokens.flatMap(({ type, content, level: depth }, at) => {
    const level = Number(tokens[at - 1]?.tag[1]);
    if (type !== "inline" || depth > 1 || content.length > 400 || content.includes("\n")) return [];
    return [{ at, level, title: withoutLinkTargets(content).replace(/<[^<>]*>|[*`]|^_+|_+$/g, "").trim() }];
  });
  const headed = releasesAmong(lines.filter(({ level }) => level)), levels = new Map<number, number>();
  const releases = new Set(
    headed.length > 0 ? headed : releasesAmong(lines.filter(({ level, title }) => !level && !title.endsWith("."))),
  );
  const common = headed.length > 0 ? headed.reduce((least, { level }) => Math.min(least, level), 6) : 1.5;
  let written: number | undefined;
  for (const line of releases.size > 0 ? lines : []) {
    if (releases.has(line)) {
      written = line.level || common;
      levels.set(line.at, common);
    } else if (written && line.level) {
      if (line.level > written || KIND_OF_CHANGE.test(line.title)) {
        levels.set(line.at, Math.max(line.level, written + 1));
      } else levels.set(line.at, Math.min(line.level, common));
    }
  }
  return levels;
}
