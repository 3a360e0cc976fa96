import type { Protocol } from "puppeteer-core";

type Snapshot = Protocol.DOMSnapshot.CaptureSnapshotResponse;

const [ELEMENT, TEXT, CDATA] = [1, 3, 4];
const VOID_TAGS = new Set("area base br col embed hr img input link meta source track wbr".split(" "));
const RAW_TEXT_TAGS = new Set(["script", "style", "xmp"]);
/** What the reader of a rendered page never sees. */
const FALLBACK_TAGS = new Set(["noscript", "noframes", "noembed"]);
const FRAME_TAGS = new Set(["iframe", "frame"]);

/**
 * The HTML of a page as it is shown: shadow roots stand in their hosts with their slots filled, and a frame of the
 * same site is replaced by its content.
 */
export function snapshotHtml(snapshot: Snapshot): string {
  return `<!doctype html>${documentHtml(snapshot, 0)}`;
}

function documentHtml(snapshot: Snapshot, documentIndex: number): string {
  const { nodes, baseURL } = snapshot.documents[documentIndex];
  const text = (index: number): string => snapshot.strings[index] ?? "";
  const isFrame = documentIndex > 0;
  const generated = new Set(nodes.pseudoType?.index);
  const frames = new Map(nodes.contentDocumentIndex?.index.map((at, n) => [at, nodes.contentDocumentIndex!.value[n]]));

  function attributesOf(node: number): string {
    let written = "";
    for (let at = 0, list = nodes.attributes![node]; at < list.length; at += 2) {
      const [name, value] = [text(list[at]), text(list[at + 1])];
      const isLink = isFrame && name === "href" && URL.canParse(value, text(baseURL));
      written += ` ${name}="${escape(isLink ? new URL(value, text(baseURL)).href : value)}"`;
    }
    return written;
  }

  // Nodes come in document order, each with its parent's index.
  let html = "";
  const open: { node: number; tag?: string }[] = [{ node: 0 }];
  const skipped = new Set<number>();
  const closeDownTo = (parent: number): void => {
    while (open.length > 1 && open.at(-1)!.node !== parent) {
      const { tag } = open.pop()!;
      if (tag && !VOID_TAGS.has(tag)) html += `</${tag}>`;
    }
  };
  for (const [node, parent] of nodes.parentIndex!.entries()) {
    const name = text(nodes.nodeName![node]).toLowerCase();
    const type = nodes.nodeType![node];
    if (skipped.has(parent) || generated.has(node) || FALLBACK_TAGS.has(name) || (isFrame && name === "head")) {
      skipped.add(node);
      continue;
    }
    closeDownTo(parent);
    if (type === TEXT || type === CDATA) {
      const value = text(nodes.nodeValue![node]);
      html += RAW_TEXT_TAGS.has(open.at(-1)!.tag!)
        ? value.replace(/<(?=\/(script|style|xmp)|!--)/gi, "<\\")
        : escape(value);
    } else if (type === ELEMENT && FRAME_TAGS.has(name)) {
      skipped.add(node);
      if (frames.has(node)) html += `<div${attributesOf(node)}>${documentHtml(snapshot, frames.get(node)!)}</div>`;
    } else if (type === ELEMENT) {
      const tag = name === "frameset" || (isFrame && (name === "html" || name === "body")) ? "div" : name;
      // A parser drops the newline that follows <pre>, so one is given to it.
      html += `<${tag}${attributesOf(node)}>${tag === "pre" ? "\n" : ""}`;
      open.push({ node, tag });
    }
  }
  closeDownTo(0);
  return html;
}

function escape(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
