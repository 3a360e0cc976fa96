import { type Document, sectionChain } from "../formats/document.ts";
import { withoutLinkTargets } from "../formats/link.ts";
import { counted } from "../text/counted.ts";
import { oneLine } from "../text/printable.ts";

const MOST_NAMED = 4;
const LONGEST_NAME = 40;

/** A note on the blocks that `--full` leaves out: their kinds, and the longest parts by heading or first words. */
export function leftOutNote(documents: Document[]): string | undefined {
  const comments = new Set<unknown>();
  const counts = { table: 0, "code sample": 0, "hidden block": 0 };
  /** The size of each part, by its name. */
  const parts = new Map<string, number>();
  for (const document of documents) {
    const { blocks, sections } = document;
    const withMain = new Set<number>();
    for (const { section, peripheral } of blocks) {
      if (!peripheral && !withMain.has(section!)) {
        sectionChain(document, section).forEach((outer) => withMain.add(outer));
      }
    }
    blocks.forEach(({ peripheral, hidden, kind, text, section }, at) => {
      if (!peripheral || kind === "heading") return;
      const own = sectionChain(document, section).filter((outer) => !withMain.has(outer)).map((outer) =>
        sections[outer]
      );
      const comment = own.findLast(({ title, minor }) => minor && /^Comment(?: by |$)/.test(title));
      if (hidden) counts["hidden block"]++;
      else if (comment) comments.add(comment);
      else if (kind === "row") counts.table += Number(blocks[at - 1]?.kind !== "row" || !blocks[at - 1].peripheral);
      else if (kind === "code") counts["code sample"]++;
      else {
        const plain = withoutLinkTargets(text), name = own.at(-1)?.title ?? plain.replace(/^\s*- /, "");
        parts.set(name, own.length > 0 ? (parts.get(name) ?? 0) + plain.length : plain.length);
      }
    });
  }
  const longest = [...parts].sort((a, b) => b[1] - a[1]).map(([name]) => name);
  const kinds = Object.entries({ comment: comments.size, ...counts }).filter(([, count]) => count > 0);
  const named = [...kinds.map(([kind, count]) => counted(count, kind)), ...longest.slice(0, MOST_NAMED).map(quoted)];
  if (named.length === 0) return undefined;
  const rest = longest.length > MOST_NAMED ? ` and ${counted(longest.length - MOST_NAMED, "shorter part")}` : "";
  return `left out beside the main content: ${named.join(", ")}${rest}; a question or --find reaches them`;
}

function quoted(name: string): string {
  const line = oneLine(name.slice(0, 200));
  return JSON.stringify(line.length > LONGEST_NAME ? line.slice(0, LONGEST_NAME).toWellFormed().trimEnd() + "…" : line);
}
