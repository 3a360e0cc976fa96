import { decodeHTML, decodeHTMLAttribute } from "entities/decode";
import { Failure } from "../../../io/failure.ts";
import { withLineFeeds } from "../../../text/line_feeds.ts";
import { Element, interned, NONE } from "./element.ts";
import { SkippingTokenizer } from "./tokenizer.ts";
import { BLOCKS, words } from "./tags.ts";
import { TreeBuilder } from "./tree_builder.ts";

/** Bounds the memory that a page can take. Ten megabytes of dense documentation have about 250,000. */
export const MOST_ELEMENTS = 800_000;

/** Stands for the comment that ends what React shows until a streamed part arrives. */
export const FALLBACK_END = "/$";

const RAW_TEXT = words("iframe noembed noframes plaintext script style xmp");
const ABOUT_THE_PAGE = words("base link meta");

export interface ParsedHtml {
  root: Element;
  /** The `style` elements and the links to style sheets, in page order. */
  sheets: Element[];
  /** The class names of all its elements, and those of its spans, if it has a `style` element. */
  classNames: Set<string>;
  spanClassNames: Set<string>;
  ids: Set<string>;
  /** The names of its tags and attributes. */
  names: Set<string>;
  /** Whether it has a script that a browser would run. */
  scripted: boolean;
}

/** What is gathered over a page and its frames. */
type Gathered = Pick<ParsedHtml, "sheets" | "scripted" | "ids" | "names"> & {
  count: number;
  classLists: Map<string, readonly string[]>;
  spanClassLists: Set<readonly string[]>;
};

/** Parses any text, however malformed, into a tree under one root. */
export function parseHtml(source: string): ParsedHtml {
  const page: Gathered = {
    sheets: [],
    classLists: new Map(),
    spanClassLists: new Set(),
    ids: new Set(),
    names: new Set(),
    scripted: false,
    count: 0,
  };
  const root = parse(source, page, false);
  setClasses(root, page);
  const { sheets, scripted, ids, names, classLists, spanClassLists } = page;
  const hasRules = sheets.some(({ tag }) => tag === "style");
  const classesIn = (lists: Iterable<readonly string[]>) => {
    const all = new Set<string>();
    if (hasRules) { for (const list of lists) for (const name of list) all.add(name); }
    return all;
  };
  return {
    root,
    sheets,
    scripted,
    ids,
    names,
    classNames: classesIn(classLists.values()),
    spanClassNames: classesIn(spanClassLists),
  };
}

function setClasses(element: Element, { classLists, spanClassLists }: Gathered): void {
  const { className } = element;
  let classes = classLists.get(className);
  if (!classes) classLists.set(className, classes = className.match(/\S+/g) ?? NONE);
  if (element.tag === "span") spanClassLists.add(classes);
  element.classes = classes;
}

function parse(source: string, page: Gathered, inFrame: boolean): Element {
  const html = withLineFeeds(source);
  const xhtml = isXhtml(html);
  const tree = new TreeBuilder(xhtml);
  const names = new Map<string, string>();
  const recentNames = new Array<string>(1024).fill("");
  let element = tree.root;
  let attribute = "";
  let value = "";
  let text = "";
  /** Which tag of a block the last tag was, if it was one. */
  let lastBlockTag: "start" | "end" | undefined;

  /** Most names are found again without copying them. */
  function nameAt(start: number, end: number): string {
    const slot = (html.charCodeAt(start) * 31 + html.charCodeAt(end - 1) * 7 + (end - start) * 131) & 1023;
    const recent = recentNames[slot];
    if (recent.length === end - start && html.startsWith(recent, start)) return recent;
    const written = html.slice(start, end);
    let name = names.get(written);
    if (name === undefined) {
      names.set(written, name = interned(written.toLowerCase()));
      page.names.add(name);
    }
    return recentNames[slot] = name;
  }

  function endText(betweenBlocks = false): void {
    // The indentation between blocks is most of a page's text nodes, and one shared space says as much.
    if (text !== "") tree.text(betweenBlocks && !tree.inSample && text.trim() === "" ? " " : text);
    text = "";
  }

  function start(selfClosing: boolean): void {
    // These would speak for the page around the frame.
    if (inFrame && ABOUT_THE_PAGE.has(element.tag)) return;
    const written = element.tag === "iframe" && !inFrame ? element.get("srcdoc") : undefined;
    if (element.className !== "") setClasses(element, page);
    if (element.id !== "") page.ids.add(element.id);
    tree.start(element, selfClosing);
    const { tag } = element;
    if (tag === "script") page.scripted ||= /^$|script|module/i.test(element.get("type") ?? "");
    else if (!inFrame && (tag === "style" || (tag === "link" && isSheetLink(element)))) page.sheets.push(element);
    if (!written) return;
    const content = Object.assign(parse(written, page, true), { tag: "div", className: element.className });
    content.classes = element.classes;
    content.attributes = element.attributes;
    element.attributes = NONE;
    element.parent!.append(content);
  }

  const ignore = () => {};
  // Told to leave entities alone, the tokenizer skips through text and values. Few of them have any to decode.
  const tokenizer = new SkippingTokenizer({ recognizeSelfClosing: xhtml, decodeEntities: false }, {
    ontext(start, end) {
      const written = html.slice(start, end);
      text += written.includes("&") && !RAW_TEXT.has(tree.currentTag) ? withLineFeeds(decodeHTML(written)) : written;
    },

    onopentagname(start, end) {
      const tag = nameAt(start, end);
      const isBlock = BLOCKS.has(tag);
      endText(isBlock && lastBlockTag !== undefined);
      lastBlockTag = isBlock ? "start" : undefined;
      if (++page.count > MOST_ELEMENTS) {
        throw new Failure(
          "LimitExceeded",
          `The page has more than ${MOST_ELEMENTS} HTML elements, which is the limit.`,
        );
      }
      element = new Element(tag);
    },
    onattribname: (start, end) => attribute = nameAt(start, end),
    onattribdata: (start, end) => value += html.slice(start, end),

    onattribend() {
      element.set(attribute, value.includes("&") ? decodeHTMLAttribute(value) : value);
      value = "";
    },
    onopentagend: () => start(false),
    onselfclosingtag: () => start(true),
    onclosetag(start, end) {
      const tag = nameAt(start, end);
      const goesOn = tag === "script" && writesScript(text);
      const isBlock = BLOCKS.has(tag);
      endText(isBlock && lastBlockTag === "end");
      lastBlockTag = isBlock ? "end" : undefined;
      if (!goesOn) tree.end(tag);
    },
    ontextentity: ignore,
    onattribentity: ignore,
    oncdata: (start, end, offset) => text += html.slice(start, end - offset),
    isInForeignContext: () => tree.inForeign,
    onend: () => endText(),
    oncomment(start, end, offset) {
      if (end - offset - start !== 2 || !html.startsWith("/$", start)) return;
      endText();
      tree.mark(FALLBACK_END);
    },
    ondeclaration: ignore,
    onprocessinginstruction: ignore,
  });
  // In HTML, `<![CDATA[` opens a comment that the next `>` ends. The tokenizer would wait for `]]>` and lose the page.
  tokenizer.write(xhtml ? html : html.replaceAll("<![CDATA[", "<!?CDATA["));
  tokenizer.end();
  return tree.root;
}

/** A service that only serves fonts styles nothing. */
function isSheetLink(link: Element): boolean {
  return (/stylesheet/i.test(link.get("rel") ?? "") || link.get("as") === "style") &&
    !link.get("href")?.includes("//fonts.");
}

/** XHTML need not declare itself, and read as HTML its `<script/>` would swallow the page. */
function isXhtml(html: string): boolean {
  return /^\s*<\?xml/.test(html) || (html.slice(0, 1000).includes("w3.org/1999/xhtml") &&
    /<(?:script|title|style|textarea|iframe)\b[^<>]{0,500}\/>(?![^<]{0,500}<\/(?:script|title|style|textarea|iframe))/
      .test(html));
}

/** After `<!--` and `<script>`, the next `</script>` belongs to the script's text. */
function writesScript(source: string): boolean {
  const comment = source.includes("<!--") ? source.lastIndexOf("<!--") : -1;
  return comment >= 0 && !source.includes("-->", comment) && /<script[\s/>]/i.test(source.slice(comment));
}
