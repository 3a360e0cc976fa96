import type { OutlineNode } from "./outline.ts";
import { stretches, TOP_LEVEL } from "./units.ts";

/** Sections, each named by its heading. A long one comes in several pieces. */
export function outlineMarkdown(text: string): OutlineNode[] {
  const lines = text.split("\n");
  const headings = [{ name: TOP_LEVEL, start: 1 }];
  const frontMatterEnd = lines[0] === "---" ? lines.indexOf("---", 1) : -1;
  let fence = "";
  for (let at = frontMatterEnd + 1; at < lines.length; at++) {
    const line = lines[at];
    const marks = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(line.slice(0, 200))?.[1];
    if (fence) {
      if (marks?.startsWith(fence) && line.trim() === marks) fence = "";
    } else if (marks) {
      fence = marks;
    } else if (/^ {0,3}#{1,6}\s+\S/.test(line)) {
      headings.push({ name: line.slice(0, 200).replace(/^\s*#+|\s#+\s*$/g, "").trim(), start: at + 1 });
    } else if (/^ {0,3}(=+|-{2,})\s*$/.test(lines[at + 1] ?? "") && /^[^\s>*|-]/.test(line) && !lines[at - 1]?.trim()) {
      headings.push({ name: line.trim(), start: at + 1 });
    }
  }
  return headings.flatMap(({ name, start }, at) =>
    stretches(lines, start, (headings[at + 1]?.start ?? lines.length + 1) - 1)
      .map((range) => ({ name, kind: "section" as const, ...range }))
  );
}
