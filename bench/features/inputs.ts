import { findBrowser } from "../../lib/io/browser_find.ts";
import { LANGUAGES } from "../../tests/grep/languages.ts";
import { scratchFolder } from "../support/measure.ts";

/** One for each turn. Every document holds all the answers. */
export const QUESTIONS = [
  ["How long does the lighthouse keeper's shift last?", "A shift of the lighthouse keeper lasts nine hours."],
  ["Which colour is the ferry painted?", "The hull of the ferry is painted dark green."],
  ["When does the bakery open on Sundays?", "On Sundays the bakery opens at half past seven."],
  ["How many trees grow in the orchard?", "There are ninety apple trees in the orchard."],
].map(([question, answer], turn) => ({
  question,
  answer,
  word: ["lighthouse", "ferry", "bakery", "orchard"][turn],
  expect: ["hours, duty", "hull, paint", "opens, morning", "apple, pear"][turn],
}));

const SYLLABLES = "ba re mi con ter ing pro sa lo ven dis al or ment tu".split(" ");
const COMMON = "the of a request value is when file server to default and error each with option returns".split(" ");

/** Made-up sentences, the same on every run, with a vocabulary that grows with the text as a real one does. */
function sentences(count: number): string[] {
  let state = count;
  const below = (limit: number): number => Math.floor((state = state * 48271 % 2147483647) / 2147483647 * limit);
  const rare = (): string =>
    Array.from({ length: 2 + below(3) }, () => SYLLABLES[below(1 + below(SYLLABLES.length))]).join("");
  const word = (): string => below(3) ? COMMON[below(COMMON.length)] : rare();
  const made = Array.from({ length: count }, () => `The ${Array.from({ length: 30 }, word).join(" ")}.`);
  QUESTIONS.forEach(({ answer }, turn) => made[Math.floor(count * (0.7 - 0.2 * turn))] = answer);
  return made;
}

/** A document of this many sentences in each format, by file name. */
export function documents(size: number): Record<string, string> {
  const all = sentences(size);
  const parts = Array.from(
    { length: size / 10 },
    (_, at) => ({ title: `Part ${at}`, lines: all.slice(10 * at, 10 * at + 10) }),
  );
  const each = (write: (title: string, lines: string[]) => string): string =>
    parts.map(({ title, lines }) => write(title, lines)).join("\n");
  const tagged = (tag: string, lines: string[]): string => lines.map((line) => `<${tag}>${line}</${tag}>`).join("\n");
  const article = each((title, lines) => `<h2>${title}</h2>${tagged("p", lines)}`);
  return {
    "page.html": `<main>${article}</main>`,
    "table.html": `<table><tr><th>Row<th>Text${all.map((line, at) => `<tr><td>${at}<td>${line}`).join("")}</table>`,
    "scripted.html": `<div id="root"></div><script>root.innerHTML = ${JSON.stringify(article)}</script>`,
    "page.md": each((title, lines) => `## ${title}\n\n${lines.join("\n\n")}\n`),
    "page.txt": each((title, lines) => `${title}\n----------\n\n${lines.join("\n\n")}\n`),
    "data.json": JSON.stringify(parts, null, 2),
    "data.yaml": each((title, lines) => `${title}:\n${lines.map((line) => `  - ${line}`).join("\n")}`),
    "data.xml": `<?xml version="1.0"?><parts>${
      each((title, lines) => `<part name="${title}">${tagged("line", lines)}</part>`)
    }</parts>`,
    "data.csv": `row,text\n${all.map((line, at) => `${at},${line}`).join("\n")}`,
    "book.ipynb": JSON.stringify({
      nbformat: 4,
      metadata: {},
      cells: parts.map(({ title, lines }) => ({
        cell_type: "markdown",
        source: [`## ${title}`, ...lines].join("\n\n"),
      })),
    }),
  };
}

/** A folder under `parent` with this many documents of 60 sentences. */
export function documentFolder(parent: string, files: number): string {
  const folder = `${parent}/docs`;
  Deno.mkdirSync(folder);
  const parts = documents(60 * files)["page.md"].split(/^(?=## )/m);
  for (let file = 0; file < files; file++) {
    Deno.writeTextFileSync(
      `${folder}/${file}.md`,
      `# Chapter ${file}\n\n${parts.slice(6 * file, 6 * file + 6).join("")}`,
    );
  }
  return folder;
}

/** A Word file with the headings and paragraphs of a Markdown text. */
export async function docxOf(markdown: string): Promise<Uint8Array<ArrayBuffer>> {
  // By a computed address, since the tests' helpers have no types to check.
  const { makeDocx, paragraph, run } = await import(import.meta.resolve("../../tests/formats/make_docx.ts"));
  const paragraphs = markdown.split(/\n+/).map((line) =>
    paragraph(run(line.replace(/^## /, "")), line.startsWith("## ") ? "Heading2" : undefined)
  );
  return new Uint8Array(makeDocx(paragraphs.join("")));
}

/** A page printed by the browser. */
export async function pdfOf(html: string): Promise<Uint8Array<ArrayBuffer>> {
  const cwd = scratchFolder();
  Deno.writeTextFileSync(`${cwd}/page.html`, html);
  const offline = [
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
  ];
  const args = [
    "--headless",
    ...offline,
    `--user-data-dir=${cwd}/profile`,
    "--print-to-pdf=page.pdf",
    `file://${cwd}/page.html`,
  ];
  await new Deno.Command(findBrowser()!, { args: Deno.uid() === 0 ? ["--no-sandbox", ...args] : args, cwd }).output();
  return Deno.readFileSync(`${cwd}/page.pdf`);
}

/** For each parser's language, a folder under `parent` with this many files of about 300 lines. */
export function codeFolders(parent: string, files: number): Record<string, string> {
  return Object.fromEntries(
    Object.entries(LANGUAGES).map(([name, { text }]) => {
      const folder = `${parent}/${files}-${name}`;
      Deno.mkdirSync(folder, { recursive: true });
      for (let file = 0; file < files; file++) {
        const copies = Array.from({ length: 12 }, (_, copy) => text.replace(/\b(Cart|total)\b/g, `$1${file}x${copy}`));
        Deno.writeTextFileSync(`${folder}/part${file}_${name}`, copies.join("\n").replace(/(?<!^)<\?php/g, ""));
      }
      return [name.split(".")[1]?.toLowerCase() ?? "bash", folder];
    }),
  );
}
