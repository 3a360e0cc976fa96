import type { Pdf } from "./open_pdf.ts";

type OutlineItem = NonNullable<Awaited<ReturnType<Pdf["getOutline"]>>>[number];

export interface Bookmark {
  title: string;
  level: number;
  /** From 1. */
  page: number;
  /** How far down the page it points, if it says. */
  y?: number;
}

const DEEPEST_BOOKMARK = 8;

export async function bookmarksOf(pdf: Pdf): Promise<Bookmark[]> {
  const bookmarks: Bookmark[] = [];
  await addBookmarks(pdf, await pdf.getOutline().catch(() => null) ?? [], 1, bookmarks);
  return bookmarks;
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
