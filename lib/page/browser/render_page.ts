import type { BrowserContext } from "puppeteer-core";
import { Failure } from "../../io/failure.ts";
import { withoutPassword } from "../../io/http.ts";
import { type RelayOptions, relayRequests } from "./relay.ts";
import { settle } from "./settle.ts";
import { snapshotHtml } from "./snapshot_html.ts";

/** A page as the browser built it. */
export interface Rendered {
  html: string;
  /** Where the page ended up; its scripts may have led elsewhere. */
  url: string;
  /** The HTTP status of that last page. */
  status: number;
  /** Something in it came from a private address, or with the user's own headers. */
  isPrivate: boolean;
  /** It was read while it was still loading something, so text may be missing. */
  unfinished: boolean;
}

/** Renders one page in a window of its own. At the time `readBy` it is read as it stands. */
export async function renderPage(
  context: BrowserContext,
  url: string,
  { client, alreadyFetched, signal, readBy }: RelayOptions & { readBy: number },
): Promise<Rendered> {
  const page = await context.newPage({ type: "window" });
  const done = new AbortController();
  const finish = (): void => {
    done.abort();
    page.close().catch(() => {});
  };
  signal.addEventListener("abort", finish);
  try {
    signal.throwIfAborted();
    page.on("dialog", (dialog) => void dialog.dismiss().catch(() => {}));
    page.on("popup", (popup) => void popup?.close().catch(() => {}));
    const crashed = new Promise<never>((_, reject) =>
      page.once("error", () => reject(new Failure("BrowserFailed", "The page crashed the browser's tab.")))
    );
    const session = await page.createCDPSession();
    const traffic = await relayRequests(session, url, { client, alreadyFetched, signal: done.signal });
    const read = async (): Promise<Rendered> => {
      const { errorText } = await session.send("Page.navigate", { url });
      if (errorText) throw traffic.pageFailure ?? new Error(errorText);
      const hasWorkers = (): boolean => page.workers().length > 0;
      const unfinished = !await settle(session, traffic, { hasWorkers, readBy, signal: done.signal });
      const snapshot = await session.send("DOMSnapshot.captureSnapshot", { computedStyles: [] });
      if (traffic.pageFailure) throw traffic.pageFailure;
      const finalUrl = withoutPassword(snapshot.strings[snapshot.documents[0].documentURL]);
      if (!/^https?:/.test(finalUrl)) throw new Error(`it went to ${finalUrl.slice(0, 100)}`);
      return {
        html: snapshotHtml(snapshot),
        url: finalUrl,
        status: traffic.status,
        isPrivate: traffic.isPrivate,
        unfinished,
      };
    };
    return await Promise.race([read(), crashed]);
  } finally {
    signal.removeEventListener("abort", finish);
    finish();
  }
}
