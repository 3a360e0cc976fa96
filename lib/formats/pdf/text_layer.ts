import { getDocument, PasswordException, Util, VerbosityLevel } from "unpdf/pdfjs";
import { packageFile } from "../../io/assets.ts";
import { Failure, messageOf } from "../../io/failure.ts";
import type { Link } from "../document.ts";
import { linkTarget } from "../link.ts";
import { commonest, type Piece } from "./runs.ts";

type Pdf = Awaited<ReturnType<typeof getDocument>["promise"]>;
type OutlineItem = NonNullable<Awaited<ReturnType<Pdf["getOutline"]>>>[number];

export interface PageText {
  /** The text in the page's main direction, which is taken as left to right. */
  pieces: Piece[];
  /** Text in each other direction: stamps, axis labels, turned tables. */
  turned: Piece[][];
  height: number;
  damaged?: boolean;
}

export interface Bookmark {
  title: string;
  level: number;
  /** From 1. */
  page: number;
  /** How far down the page it points, if it says. */
  y?: number;
}

export interface TextLayer {
  title: string;
  language?: string;
  pages: PageText[];
  bookmarks: Bookmark[];
  links: Link[];
  /** The fonts that declare themselves monospaced. */
  monospaced: Set<string>;
}

const DEEPEST_BOOKMARK = 8;

// PDF.js fetches pages ahead and never looks at some of the results, so one damaged page would end the process.
// Only its own kinds of error are let go; the page is reported as damaged when its turn comes.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Object.getPrototypeOf(PasswordException)) event.preventDefault();
});

/** Gives PDF.js the character maps that CJK fonts name instead of carrying. Text needs none of its other files. */
class CharacterMaps {
  async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
    if (kind !== "cMapUrl" || !/^[\w-]+\.bcmap$/.test(filename)) throw new Error(`${filename} is not available.`);
    return new Uint8Array(await packageFile("pdfjs-dist", `cmaps/${filename}`));
  }
}

/** Everything that is taken from PDF.js. Throws `UnsupportedContent` for a locked or damaged file. */
export async function readTextLayer(bytes: Uint8Array, signal?: AbortSignal): Promise<TextLayer> {
  const task = getDocument({
    // PDF.js takes over the buffer that it is given.
    data: new Uint8Array(bytes),
    verbosity: VerbosityLevel.ERRORS,
    BinaryDataFactory: CharacterMaps,
    useWorkerFetch: false,
    useSystemFonts: true,
    disableFontFace: true,
  });
  try {
    const pdf = await task.promise.catch((cause: unknown) => {
      if (cause instanceof PasswordException) throw unreadablePdf("is locked with a password", cause);
      throw unreadablePdf(`is damaged (${messageOf(cause).replace(/\.$/, "")})`, cause);
    });
    const { Title, Language } = (await pdf.getMetadata().catch(() => undefined))?.info as Record<string, string> ?? {};
    const layer: TextLayer = {
      title: Title ?? "",
      language: Language ?? undefined,
      pages: [],
      bookmarks: [],
      links: [],
      monospaced: new Set(),
    };
    for (let number = 1; number <= pdf.numPages; number++) {
      // PDF.js never waits for a timer, so without this pause no deadline could fire.
      if (number % 16 === 0) await new Promise((resolve) => setTimeout(resolve));
      signal?.throwIfAborted();
      const lost = { pieces: [], turned: [], height: 0, damaged: true };
      layer.pages.push(await readPage(pdf, number, layer).catch(() => lost));
    }
    await addBookmarks(pdf, await pdf.getOutline().catch(() => null) ?? [], 1, layer.bookmarks);
    return layer;
  } finally {
    await task.destroy();
  }
}

/** The failure for a PDF that gives no text; `reason` completes a sentence. */
export function unreadablePdf(reason: string, cause?: unknown): Failure {
  return new Failure("UnsupportedContent", `application/pdf ${reason}, so its text cannot be read.`, { cause });
}

async function readPage(pdf: Pdf, number: number, layer: TextLayer): Promise<PageText> {
  const page = await pdf.getPage(number), view = page.getViewport({ scale: 1 });
  const { items, styles } = await page.getTextContent();
  const directions: Piece[][] = [[], [], [], []];
  const add = (text: string, matrix: number[], length: number, font: string, vertical = false) => {
    const [a, b, c, d, x, y] = Util.transform(view.transform, matrix);
    const turns = (Math.round(Math.atan2(b, a) / (Math.PI / 2)) + 4 + Number(vertical)) % 4;
    const across = [x, y, view.width - x, view.height - y];
    const left = across[turns], size = Math.hypot(c, d) || 1;
    directions[turns].push({ text, left, right: left + Math.abs(length), y: across[(turns + 1) % 4], size, font });
  };
  for (const item of items) {
    if (!("str" in item) || item.str.trim() === "") continue;
    const { vertical, fontFamily } = styles[item.fontName] ?? {};
    if (fontFamily === "monospace") layer.monospaced.add(item.fontName);
    add(item.str, item.transform, vertical ? item.height : item.width, item.fontName, vertical);
  }
  for (const { url, rect, fieldValue, contentsObj, subtype } of await page.getAnnotations().catch(() => [])) {
    const target = url && linkTarget(url, undefined);
    if (/^https?:/.test(target)) layer.links.push({ text: target, url: target });
    // What was typed into a form, or onto the page, is not in the page's own text.
    const typed = subtype === "FreeText" ? contentsObj?.str : [fieldValue ?? []].flat().join(", ");
    if (typed?.trim()) add(typed.replace(/\s+/g, " "), [10, 0, 0, 10, rect[0], rect[1] + 3], rect[2] - rect[0], "");
  }
  page.cleanup();
  const main = commonest(directions.map((pieces, turns) => [turns, pieces.reduce((n, p) => n + p.text.length, 0)]))!;
  const turned = directions.filter((pieces, turns) => turns !== main && pieces.length > 0);
  return { pieces: directions[main], turned, height: main % 2 ? view.width : view.height };
}

async function addBookmarks(pdf: Pdf, items: OutlineItem[], level: number, bookmarks: Bookmark[]): Promise<void> {
  for (const item of items) {
    // A bookmark that leads nowhere marks no text.
    const place = await placeOf(pdf, item.dest).catch(() => undefined), title = item.title.replace(/\s+/g, " ").trim();
    if (place && title) bookmarks.push({ title, level, ...place });
    if (level < DEEPEST_BOOKMARK) await addBookmarks(pdf, item.items, level + 1, bookmarks);
  }
}

async function placeOf(pdf: Pdf, destination: OutlineItem["dest"]): Promise<Pick<Bookmark, "page" | "y"> | undefined> {
  const place = typeof destination === "string" ? await pdf.getDestination(destination) : destination;
  if (!place) return undefined;
  const [target, fit, ...numbers] = place;
  const page = 1 + (Number.isInteger(target) ? target : await pdf.getPageIndex(target));
  const top = numbers[["FitH", "XYZ", "", "FitR"].indexOf(fit?.name)];
  if (typeof top !== "number") return { page };
  return { page, y: (await pdf.getPage(page)).getViewport({ scale: 1 }).convertToViewportPoint(0, top)[1] };
}
