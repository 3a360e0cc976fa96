/** A check that needs no labels: the words that Poppler's `pdftotext` finds in a PDF should be in our text too. */
import { basename } from "node:path";
import { gunzipSync } from "node:zlib";
import { readDocument } from "../../lib/formats/read.ts";

/** From Debian's packages of the same names, and from texlive-base. */
export const DEBIAN_PDFS: string[] = [
  "bzip2/manual.pdf.gz",
  "fontconfig/fontconfig-user.pdf.gz",
  "libtasn1-doc/libtasn1.pdf",
  "nettle-dev/nettle.pdf.gz",
  "shared-mime-info/shared-mime-info-spec.pdf",
  "valgrind/valgrind_manual.pdf.gz",
  "zlib1g-dev/crc-doc.1.0.pdf.gz",
  "texlive-doc/luatex/base/luatex.pdf",
  "texlive-doc/support/makeindex/makeindex.pdf",
  "texlive-doc/texlive/texlive-en/texlive-en.pdf",
].map((path) => `/usr/share/doc/${path}`);

/** Prints the share of words that are missing from each file, with the commonest of them, and returns the total share. */
export async function checkPdfWords(paths: string[] = DEBIAN_PDFS): Promise<number> {
  let allWords = 0, allMissing = 0;
  for (const path of paths) {
    const stored = Deno.readFileSync(path), bytes = path.endsWith(".gz") ? gunzipSync(stored) : stored;
    const expected = wordsOf(await pdftotext(bytes)), missing = missingFrom(await ourText(bytes), expected);
    const commonest = [...countsOf(missing)].sort((a, b) => b[1] - a[1]).slice(0, 8).map(([word]) => word);
    console.log(`${basename(path)}: ${share(missing.length, expected.length)}  ${commonest.join(" ")}`);
    allWords += expected.length;
    allMissing += missing.length;
  }
  console.log(`PDF words missing: ${share(allMissing, allWords)}`);
  return allMissing / allWords;
}

async function pdftotext(bytes: Uint8Array): Promise<string> {
  const child = new Deno.Command("pdftotext", { args: ["-q", "-", "-"], stdin: "piped", stdout: "piped" }).spawn();
  const [{ stdout }] = await Promise.all([child.output(), ReadableStream.from([bytes]).pipeTo(child.stdin)]);
  return new TextDecoder().decode(stdout);
}

async function ourText(bytes: Uint8Array): Promise<string> {
  const { blocks, sections } = await readDocument(bytes);
  return [...sections.filter(({ minor }) => !minor).map(({ title }) => title), ...blocks.map(({ text }) => text)]
    .join("\n");
}

/** Runs of two or more letters or digits. */
function wordsOf(text: string): string[] {
  return text.normalize("NFKC").toLowerCase().match(/[\p{L}\p{N}]{2,}/gu) ?? [];
}

/** A word counts as often as it occurs. pdftotext drops every hyphen at a line's end, and marks no superscript. */
function missingFrom(text: string, expected: string[]): string[] {
  const pairs = text.matchAll(/(?<![\p{L}\p{N}])([\p{L}\p{N}]+)[-^](?=([\p{L}\p{N}]+))/gu);
  const left = countsOf(wordsOf(`${text} ${Array.from(pairs, ([, first, second]) => first + second).join(" ")}`));
  return expected.filter((word) => left.set(word, (left.get(word) ?? 0) - 1).get(word)! < 0);
}

function countsOf(words: string[]): Map<string, number> {
  return words.reduce((counts, word) => counts.set(word, (counts.get(word) ?? 0) + 1), new Map<string, number>());
}

function share(part: number, whole: number): string {
  return `${part} of ${whole} (${(100 * part / whole).toFixed(2)}%)`;
}

if (import.meta.main) await checkPdfWords(Deno.args.length > 0 ? Deno.args : undefined);
