import { AnnotationMode, OPS } from "unpdf/pdfjs";
import { Failure } from "../../io/failure.ts";
import type { Link } from "../document.ts";
import { type AnnotationReader, annotationReader } from "./annotations.ts";
import { type Bookmark, bookmarksOf } from "./bookmarks.ts";
import type { Font, Matrix } from "./drawing.ts";
import { isFontName, loadFont } from "./fonts.ts";
import { type OperatorPort, type Operators, type Pdf, type PdfPage, withPdf } from "./open_pdf.ts";
import { type PageText, pageText } from "./page_text.ts";
import { Painter } from "./painter.ts";
import { Pitches } from "./pitches.ts";
import { Streams } from "./streams.ts";

export interface TextLayer {
  title: string;
  language?: string;
  pages: PageText[];
  bookmarks: Bookmark[];
  links: Link[];
  /** The monospaced fonts, each with the width of a character in ems. */
  pitches: Map<string, number>;
}

/** Each takes memory until the page, or the file, has been laid out. */
const [MOST_GLYPHS_ON_PAGE, MOST_GLYPHS, MOST_PIECES] = [200_000, 32_000_000, 600_000];

/** PDF.js may hold all the operators of a page at once. */
const MOST_TOKENS = 1_500_000;

/** Everything that is taken from PDF.js. Throws `UnsupportedContent` for a locked or damaged file. */
export async function readTextLayer(bytes: Uint8Array, signal?: AbortSignal): Promise<TextLayer> {
  const streams = await Streams.check(bytes);
  return withPdf(bytes, async (pdf, port) => {
    const { Title, Language } = (await pdf.getMetadata().catch(() => undefined))?.info as Record<string, string> ?? {};
    const layers = await pdf.getOptionalContentConfig().catch(() => undefined);
    const readAnnotations = await annotationReader(pdf);
    const reader = new PageReader(pdf, port, streams, readAnnotations, (layer) => layers?.isVisible(layer) ?? true);
    const pages: PageText[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      // PDF.js never waits for a timer, so without this pause no deadline could fire.
      if (number % 16 === 0) await new Promise((resolve) => setTimeout(resolve));
      signal?.throwIfAborted();
      pages.push(await reader.read(number));
    }
    const { links, pitches } = reader, bookmarks = await bookmarksOf(pdf);
    return { title: Title ?? "", language: Language ?? undefined, pages, bookmarks, links, pitches: pitches.found };
  });
}

class PageReader {
  readonly links: Link[] = [];
  readonly pitches = new Pitches();
  readonly #fonts = new Map<string, Font>();
  #glyphs = 0;
  #pieces = 0;

  constructor(
    private readonly pdf: Pdf,
    private readonly port: OperatorPort,
    private readonly streams: Streams,
    private readonly readAnnotations: AnnotationReader,
    private readonly isLayerShown: (layer: unknown) => boolean,
  ) {}

  async read(number: number): Promise<PageText> {
    const page = await this.pdf.getPage(number).catch(() => undefined);
    if (!page) return { pieces: [], grids: [], turned: [], hidden: [], height: 0, damaged: true };
    const view = page.getViewport({ scale: 1 }), painter = new Painter(view, this.#fonts, this.isLayerShown);
    const { damaged, tokens, textBytes } = this.streams.survey(page.ref?.num ?? -1), crowded = tokens > MOST_TOKENS;
    if (textBytes > 4 * MOST_GLYPHS_ON_PAGE) throw tooMuch("A page", `${MOST_GLYPHS_ON_PAGE} characters`);
    const isWhole = await (crowded ? this.#paintTextOnly(page, painter) : this.#paint(page, painter));
    const annotations = await this.readAnnotations(page);
    for (const { link } of annotations) if (link) this.links.push({ text: link, url: link });
    const text = pageText(painter.drawing, annotations, view.transform as Matrix, this.pitches);
    page.cleanup();
    this.#glyphs += painter.glyphCount;
    this.#pieces += [text.pieces, ...text.turned, ...text.hidden, ...text.grids.flatMap(({ bands }) => bands.flat())]
      .reduce((sum, { length }) => sum + length, 0);
    if (this.#glyphs > MOST_GLYPHS) throw tooMuch("The PDF", `${MOST_GLYPHS} characters`);
    if (this.#pieces > MOST_PIECES) throw tooMuch("The PDF", `${MOST_PIECES} pieces of text`);
    return { ...text, crowded, damaged: damaged || !isWhole || painter.inText };
  }

  /** Whether PDF.js got to the end of the page. */
  async #paint(page: PdfPage, painter: Painter): Promise<boolean> {
    let painted = Promise.resolve();
    const isWhole = await new Promise<boolean>((resolve, reject) => {
      this.port.onOperators = (operators) => {
        (painted = painted.then(() => this.#run(operators, page, painter))).catch(reject);
      };
      page.getOperatorList({ annotationMode: AnnotationMode.DISABLE }).then(() => resolve(true), () => resolve(false));
    });
    await painted;
    painter.restore();
    return isWhole;
  }

  /** Asks PDF.js for the text alone, which takes no memory for the shapes of a map or plot. */
  async #paintTextOnly(page: PdfPage, painter: Painter): Promise<boolean> {
    const content = await page.getTextContent().catch(() => undefined), name = "text only";
    if (!this.#fonts.has(name)) this.#fonts.set(name, { name, unit: 1, height: 1 });
    painter.run(OPS.setFont, [name, 1]);
    for (const item of content?.items ?? []) {
      if (!("str" in item)) continue;
      painter.run(OPS.setTextMatrix, [item.transform]);
      painter.run(OPS.showText, [[{
        unicode: item.str,
        width: item.width / Math.hypot(item.transform[0], item.transform[1]),
      }]]);
    }
    return content !== undefined;
  }

  async #run(operators: Operators, page: PdfPage, painter: Painter): Promise<void> {
    const { fnArray, argsArray } = operators;
    for (let at = 0; at < fnArray.length; at++) {
      const name = fnArray[at] === OPS.dependency && argsArray[at][0];
      if (name && !this.#fonts.has(name) && isFontName(name)) {
        this.#fonts.set(name, await loadFont(name, page, operators));
      }
      const shown = fnArray[at] === OPS.showText ? argsArray[at][0].length / 2 : 0;
      if (painter.glyphCount + shown > MOST_GLYPHS_ON_PAGE) {
        throw tooMuch("A page", `${MOST_GLYPHS_ON_PAGE} characters`);
      }
      painter.run(fnArray[at], argsArray[at]);
    }
  }
}

function tooMuch(what: string, limit: string): Failure {
  return new Failure("LimitExceeded", `${what} has more than the limit of ${limit}.`);
}
