// Measures how well and how fast main content is found in saved pages. See docs/benchmarks.md.
import { readdirSync } from "node:fs";
import { describeFlags, type FlagTable, parseFlags } from "../lib/cli/flags.ts";
import { casesIn } from "./extraction/cases.ts";
import { reportCompleteness, type SavedPage } from "./extraction/completeness.ts";
import { type FidelityCase, reportFidelity } from "./extraction/fidelity.ts";
import { type ContentCase, htmlOf, reportMainContent } from "./extraction/main_content.ts";
import { checkPdfWords } from "./extraction/pdf_words.ts";

const FLAGS = {
  python: { type: "text", value: "PATH", help: "a Python with trafilatura installed, to run beside us" },
  only: { type: "text", value: "PATTERN", help: "run only the fidelity cases whose id matches, and print their text" },
  debian: { type: "switch", help: "also check three manuals and ten PDFs from Debian's packages, in /usr/share/doc" },
  verbose: { type: "switch", help: "name the pages that lose lines or cells" },
} as const satisfies FlagTable;

/** From python3.11-doc, postgresql-doc-15 and git-doc. */
const MANUALS = ["python3.11/html", "postgresql-doc-15/html", "git-doc"];

const { flags: { python, only, debian, verbose }, words: [folder] } = parseFlags(FLAGS, Deno.args);
const content = casesIn<ContentCase>([folder, `${folder}/extraction`], "cases.jsonl", "content");
const fidelity = ["cases.jsonl", "reported.jsonl"].flatMap((file) =>
  casesIn<FidelityCase>([folder, `${folder}/fidelity`], file, "has") ?? []
);
if (!content && fidelity.length === 0) {
  console.error("usage: deno task bench:extraction <data folder> [flags]");
  console.error(
    `The folder is an extraction set, a fidelity set, or holds extraction/ or fidelity/.\n${describeFlags(FLAGS)}`,
  );
  Deno.exit(2);
}

const sets: Record<string, Iterable<SavedPage>> = {};
if (content && !only) {
  await reportMainContent(content.folder, content.cases, python);
  sets.extraction = content.cases.map(({ page, url }) => ({ name: page, url, html: htmlOf(content.folder, page) }));
}
for (const manual of debian ? MANUALS : []) sets[manual.split("/")[0]] = pagesUnder(`/usr/share/doc/${manual}`);
if (Object.keys(sets).length > 0) reportCompleteness(sets, !!verbose);
if (debian) await checkPdfWords();
for (const { file, cases } of fidelity) {
  const chosen = cases.filter(({ id }) => new RegExp(only ?? "").test(id));
  if (chosen.length > 0) await reportFidelity(file, chosen, only !== undefined);
}

function* pagesUnder(folder: string): Generator<SavedPage> {
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    if (name.endsWith(".html")) yield { name, html: Deno.readTextFileSync(`${folder}/${name}`) };
  }
}
