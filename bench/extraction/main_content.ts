import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { type Document, sectionChain } from "../../lib/formats/document.ts";
import { readHtml } from "../../lib/formats/html/read_html.ts";
import { withoutLinkTargets } from "../../lib/formats/link.ts";
import { mean, median, printTable } from "../support/statistics.ts";

export interface ContentCase {
  page: string;
  url: string;
  type: string;
  content: string;
}

/** What one extractor made of one page, and its CPU and wall time in milliseconds. */
interface Extracted {
  text: string;
  cpu: number;
  wall: number;
}

/** Prints the quality by type of page and the time a page, beside trafilatura's if there is a Python to run it. */
export async function reportMainContent(
  folder: string,
  cases: ContentCase[],
  python: string | undefined,
): Promise<void> {
  const results = new Map([["jevfetch", cases.map((page) => extract(folder, page))]]);
  if (python) results.set("trafilatura", await trafilatura(python, folder));

  const types = ["all", ...new Set(cases.map(({ type }) => type))];
  printTable(
    ["extractor", "type", "pages", "F1", "precision", "recall"],
    [...results].flatMap(([name, extracted]) => {
      const scores = cases.map(({ content }, at) => overlap(extracted[at].text, content));
      return types.map((type) => {
        const own = scores.filter((_, at) => type === "all" || cases[at].type === type);
        return [
          name,
          type,
          own.length,
          ...[0, 1, 2].map((figure) => mean(own.map((score) => score[figure])).toFixed(3)),
        ];
      });
    }),
  );

  const times = [...results].map(([name, extracted]) => {
    const [cpu, wall] = [extracted.map(({ cpu }) => cpu), extracted.map(({ wall }) => wall)];
    return { name, figures: [median(cpu), mean(cpu), median(wall), mean(wall)] };
  });
  const rows = times.map(({ name, figures }) => [name, ...figures.map((figure) => figure.toFixed(1))]);
  if (python) rows.push(["ratio", ...times[0].figures.map((ours, at) => (ours / times[1].figures[at]).toFixed(2))]);
  printTable(["ms a page", "median CPU", "mean CPU", "median wall", "mean wall"], rows);
}

export function htmlOf(folder: string, page: string): string {
  return gunzipSync(Deno.readFileSync(`${folder}/pages/${page}.gz`)).toString();
}

function extract(folder: string, { page, url }: ContentCase): Extracted {
  const html = htmlOf(folder, page);
  const [started, used] = [performance.now(), process.cpuUsage()];
  const document = readHtml(html, url);
  const { user, system } = process.cpuUsage(used);
  return { cpu: (user + system) / 1000, wall: performance.now() - started, text: mainText(document) };
}

/** The main blocks without link targets, and each heading above them once. */
function mainText(document: Document): string {
  const blocks = document.blocks.filter((block) => !block.peripheral);
  const sections = new Set(blocks.flatMap(({ section }) => sectionChain(document, section)));
  return [
    ...[...sections].map((at) => document.sections[at].title),
    ...blocks.map(({ text }) => withoutLinkTargets(text)),
  ].join("\n");
}

async function trafilatura(python: string, folder: string): Promise<Extracted[]> {
  const args = [fileURLToPath(new URL("run_trafilatura.py", import.meta.url)), folder];
  const { stdout, success } = await new Deno.Command(python, { args, stderr: "inherit" }).output();
  if (!success) throw new Error(`${python} could not run trafilatura.`);
  return JSON.parse(new TextDecoder().decode(stdout));
}

/** F1, precision and recall of the two texts as bags of words. */
function overlap(found: string, wanted: string): number[] {
  const [ours, theirs] = [found, wanted].map((text) => text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? []);
  const left = new Map<string, number>();
  for (const word of theirs) left.set(word, (left.get(word) ?? 0) + 1);
  let shared = 0;
  for (const word of ours) {
    const count = left.get(word) ?? 0;
    if (count > 0) shared++;
    left.set(word, count - 1);
  }
  return shared === 0
    ? [0, 0, 0]
    : [2 * shared / (ours.length + theirs.length), shared / ours.length, shared / theirs.length];
}
