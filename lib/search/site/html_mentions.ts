import { Parser } from "htmlparser2";
import { linkTarget } from "../../formats/link.ts";
import { type Entry, type Mention, mentionsAmong } from "./mentions.ts";

const LISTS = new Set(["ul", "ol", "dl"]);
const ENTRIES = new Set([...LISTS, ..."li dt dd tr p div nav section h1 h2 h3 h4 h5 h6 pre".split(" ")]);
const UNSEEN = new Set(["script", "style", "title"]);

/**
 * The links of a home page or an index, each bare and with its surroundings. The reader's blocks would not do: it
 * drops navigation, which is all that such a page has.
 */
export function htmlMentions(html: string, url: string): Mention[] {
  const entries: Entry[] = [];
  const bare: Mention[] = [];
  let [base, text, depth, unseen] = [url, "", 0, false];
  let link: Mention | undefined;
  const endEntry = (): void => {
    if (text.trim()) entries.push({ text: text.replace(/\s+/g, " ").trim(), depth });
    text = "";
  };
  const endLink = (): void => {
    if (link) text += `[${link.text.replace(/[[\]\s]+/g, " ").slice(0, 300)}](${link.url})`;
    link = undefined;
  };
  const boundary = (name: string, step: number): void => {
    if (UNSEEN.has(name)) unseen = step > 0;
    if (name === "a") endLink();
    if (ENTRIES.has(name) && !link) endEntry();
    else if (ENTRIES.has(name) || name === "td" || name === "br") addText(" ");
    if (LISTS.has(name)) depth += step;
  };
  const addText = (part: string): void => {
    if (link) link.text += part;
    else if (!unseen) text += part;
  };
  new Parser({
    onopentag(name, { href, src }) {
      boundary(name, 1);
      const target = linkTarget(href ?? src ?? "", base);
      if (target && name === "base") base = target;
      if (target && name === "a") bare.push(link = { url: target, text: "" });
      if (target && (name === "frame" || name === "iframe")) bare.push({ url: target, text: "Contents" });
    },
    onclosetag: (name) => boundary(name, -1),
    ontext: addText,
  }).end(html);
  endEntry();
  return mentionsAmong(entries).concat(bare);
}
