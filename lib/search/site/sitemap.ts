import { LONGEST_URL } from "../hits.ts";

/** The protocol's own limit for one file. */
const MOST_ADDRESSES = 50_000;

/** The addresses in a sitemap: of pages, or in a sitemap index of further sitemaps. */
export async function readSitemap(text: string): Promise<{ pages: string[]; sitemaps: string[] }> {
  if (/^\s*https?:/.test(text)) return { pages: text.trim().split(/\s+/, MOST_ADDRESSES), sitemaps: [] };
  const { Parser } = await import("htmlparser2");
  const found = { pages: [] as string[], sitemaps: [] as string[] };
  let [kind, address, count] = ["pages" as keyof typeof found, "", 0];
  const parser = new Parser({
    onopentagname(name) {
      if (name === "url" || name === "sitemap") kind = name === "url" ? "pages" : "sitemaps";
      address = "";
      // A sound file has a few elements for each address.
      if (++count > 20 * MOST_ADDRESSES) parser.pause();
    },
    ontext: (part) => address = address.length < LONGEST_URL ? address + part : address,
    onclosetag(name) {
      if (name === "loc" && found[kind].push(address.trim()) === MOST_ADDRESSES) parser.pause();
    },
  }, { xmlMode: true });
  parser.end(text);
  return found;
}
