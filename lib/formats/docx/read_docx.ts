import mammoth from "mammoth";
import { Failure, messageOf } from "../../io/failure.ts";
import { decodeText } from "../../text/decode.ts";
import type { Document } from "../document.ts";
import { readHtml } from "../html/read_html.ts";
import { moreThan } from "../more_than.ts";
import { type Findings, withRunsAsSeen } from "./runs.ts";
import { zipEntries } from "./zip.ts";

/** mammoth takes about 3 KB for each element or attribute. */
const MOST_NODES = 130_000;
const NODE = /<[^/]|=["']/g;
/** Most of a Word file is layout and editing history, which say nothing about its text. */
const LAYOUT =
  /<w:(?:rFonts|sz|szCs|lang|color|shd|spacing|ind|jc|kern|noProof|proofErr|[bi]Cs|tcW|top|left|bottom|right|inside[HV]|vAlign|lsdException|lastRenderedPageBreak|keep\w+|widowControl)(?: [^<>]*)?\/>| (?:w:rsid\w*|w14:\w+Id|xml:space)="[^"<>]*"/g;
/** Few Word files mark a table's first row as its header. */
const FIRST_ROW = /<table><tr>(?:(?!<table>).)*?<\/tr>(?=<tr>)/g;
const asHeader = (row: string): string => row.replace(/(<\/?)td\b/g, "$1th");
const STYLE_MAP = [
  "p[style-name='Title'] => h1:fresh",
  ...["Source Code", "Code", "HTML Preformatted", "Preformatted Text"].map((name) =>
    `p[style-name='${name}'] => pre:separator('\\n')`
  ),
  "r[style-name='Verbatim Char'] => code",
  "comment-reference => sup",
];

// mammoth is held at 1.12: later releases assign to `__proto__`, which Deno forbids.

/** Reads a Word file, by way of mammoth's HTML. */
export async function readDocx(bytes: Uint8Array, maxBytes: number): Promise<Document> {
  const found: Findings = { shadedStyles: new Set() };
  let html: string;
  try {
    const entries = zipEntries(bytes, "The Word file's content");
    let nodes = 0;
    const read = async (name: string): Promise<string> => {
      const content = await entries.get(name)!(maxBytes);
      const xml = withRunsAsSeen(decodeText(content), found).replace(LAYOUT, "")
        .replace(/<w:rPr><\/w:rPr>|<w:rPr\/>/g, "");
      maxBytes -= content.length;
      if (moreThan(MOST_NODES - nodes, NODE, xml)) {
        throw new Failure(
          "LimitExceeded",
          `The Word file has more than the limit of ${MOST_NODES} elements and attributes.`,
        );
      }
      nodes += xml.match(NODE)?.length ?? 0;
      return xml;
    };
    // Its own unzipping has no limit. Images are not read at all.
    const file = { exists: (name: string) => entries.has(name), read };
    const convertImage = mammoth.images.imgElement(() => Promise.resolve({ src: "" }));
    html = (await mammoth.convertToHtml({ file } as never, {
      styleMap: STYLE_MAP,
      includeEmbeddedStyleMap: false,
      convertImage,
    })).value;
  } catch (cause) {
    if (cause instanceof Failure) throw cause;
    throw new Failure("UnsupportedContent", `The Word file is damaged (${messageOf(cause).replace(/\.$/, "")}).`, {
      cause,
    });
  }
  const { sections, blocks, anchors, links, notes } = readHtml(`<main>${html.replace(FIRST_ROW, asHeader)}</main>`);
  // A Word file has no menus or side boxes to set aside.
  for (const block of blocks) delete block.peripheral;
  if (found.unreadable) notes.push("Left out: text with no size or its background's colour.");
  return { format: "docx", title: sections[0]?.title ?? "", sections, blocks, anchors, links, notes };
}
