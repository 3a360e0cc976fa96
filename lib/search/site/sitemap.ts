/** The addresses in a sitemap: of pages, or in a sitemap index of further sitemaps. */
export async function readSitemap(text: string): Promise<{ pages: string[]; sitemaps: string[] }> {
  if (/^\s*https?:/.test(text)) return { pages: text.split(/\s+/).filter(Boolean), sitemaps: [] };
  const { Parser } = await import("htmlparser2");
  const found = { pages: [] as string[], sitemaps: [] as string[] };
  const open: string[] = [];
  let address = "";
  new Parser({
    onopentagname(name) {
      open.push(name);
      address = "";
    },
    ontext: (part) => address += part,
    onclosetag() {
      if (open.pop() === "loc") found[open.at(-1) === "sitemap" ? "sitemaps" : "pages"].push(address.trim());
    },
  }, { xmlMode: true }).end(text);
  return found;
}
