import { Buffer } from "node:buffer";
import type { CDPSession, Protocol } from "puppeteer-core";
import { tooLarge } from "../../io/read_limited.ts";
import type { PageClient } from "../../io/page_client.ts";
import type { HttpResponse } from "../../io/transport.ts";

type PausedRequest = Protocol.Fetch.RequestPausedEvent;

/** Kinds of request that add no text, or never end. */
const SKIPPED_KINDS = new Set<Protocol.Network.ResourceType>([
  "Image",
  "Media",
  "Font",
  "TextTrack",
  "Manifest",
  "Ping",
  "CSPViolationReport",
  "Prefetch",
  "EventSource",
]);
const BLOCKING_KINDS = new Set<Protocol.Network.ResourceType>(["Document", "Script", "Stylesheet"]);
/** A script, style or frame fails after this long, so that the rest of the page can go on. */
const BLOCKING_TIMEOUT_MS = 10_000;
/** The page client has undone the encoding, and the browser makes no connections. */
const DROPPED_HEADERS = new Set(["content-encoding", "content-length", "transfer-encoding", "connection", "alt-svc"]);
/** Bounds on what one page may load; requests past them fail. */
const MAX_REQUESTS = 1000;
const MAX_TOTAL_BYTES = 128 * 1024 * 1024;
/** The browser drops its connection on a message much over 100 MB. */
const MAX_RELAYED_BYTES = 64 * 1024 * 1024;

/** What a page has loaded so far. */
export interface Traffic {
  pending: number;
  /** Those pending that the page cannot do without. */
  blocking: number;
  /** When a request last started or ended. */
  changedAt: number;
  /** Of the page itself, as opposed to what it loads. */
  status: number;
  pageFailure?: unknown;
  isPrivate: boolean;
}

export type FetchedPage = Pick<HttpResponse, "status" | "headers" | "body">;

export interface RelayOptions {
  client: PageClient;
  alreadyFetched?: FetchedPage;
  signal: AbortSignal;
}

/** Answers all of a page's requests through `client`, one hop at a time, so the address rules see each of them. */
export async function relayRequests(
  session: CDPSession,
  url: string,
  { client, alreadyFetched, signal }: RelayOptions,
): Promise<Traffic> {
  const traffic: Traffic = { pending: 0, blocking: 0, changedAt: Date.now(), status: 0, isPrivate: false };
  let [requests, bytes] = [0, 0];
  const [{ frameTree }] = await Promise.all([session.send("Page.getFrameTree"), session.send("Fetch.enable")]);

  async function answer({ requestId, request, resourceType }: PausedRequest, isPage: boolean): Promise<void> {
    const known = isPage ? alreadyFetched : undefined;
    if (isPage) [url, alreadyFetched, traffic.pageFailure] = [request.url, undefined, undefined];
    const response = known ?? await client.send({
      url: request.url,
      method: request.method,
      headers: request.headers,
      body: request.postDataEntries &&
        Buffer.concat(request.postDataEntries.map((entry) => Buffer.from(entry.bytes ?? "", "base64"))),
      embedded: resourceType !== "Document",
      timeoutMs: !isPage && BLOCKING_KINDS.has(resourceType) ? BLOCKING_TIMEOUT_MS : undefined,
      signal,
    });
    if (response.body.length > MAX_RELAYED_BYTES) throw tooLarge("A file for the browser", MAX_RELAYED_BYTES);
    bytes += response.body.length;
    if (isPage) traffic.status = response.status;
    if ("isPrivate" in response && response.isPrivate) traffic.isPrivate = true;
    await session.send("Fetch.fulfillRequest", {
      requestId,
      responseCode: response.status,
      // The browser refuses a status that it has no name for.
      responsePhrase: "Relayed",
      responseHeaders: [...response.headers].filter(([name]) => !DROPPED_HEADERS.has(name))
        .map(([name, value]) => ({ name, value })),
      body: Buffer.from(response.body).toString("base64"),
    }).catch(() => {
      // The page no longer wants it.
    });
  }

  session.on("Fetch.requestPaused", async (paused) => {
    const { requestId, request, resourceType, frameId } = paused;
    const refuse = () => session.send("Fetch.failRequest", { requestId, errorReason: "Aborted" }).catch(() => {});
    const isPage = resourceType === "Document" && frameId === frameTree.frame.id;
    const isForeignFrame = resourceType === "Document" && !isPage && !mayShareSite(request.url, url);
    const isIcon = resourceType === "Other" && request.headers.Accept?.startsWith("image/");
    if (SKIPPED_KINDS.has(resourceType) || isIcon || isForeignFrame) return await refuse();
    if (++requests > MAX_REQUESTS || bytes > MAX_TOTAL_BYTES) return await refuse();
    // Another site's `async` script is most often a counter or an advert, and in a sandbox it may never answer.
    const isExtra = resourceType === "Script" && request.initialPriority === "Low" && !mayShareSite(request.url, url);
    const count = (change: number): void => {
      traffic.pending += change;
      if (BLOCKING_KINDS.has(resourceType) && !isExtra) traffic.blocking += change;
      traffic.changedAt = Date.now();
    };
    count(1);
    try {
      await answer(paused, isPage);
    } catch (error) {
      if (isPage) traffic.pageFailure = error;
      await refuse();
    } finally {
      count(-1);
    }
  });
  return traffic;
}

/** A rough same-site test, to save requests. The browser applies the exact rule, and leaves other sites out of a snapshot. */
function mayShareSite(first: string, second: string): boolean {
  const [a, b] = [first, second].map((url) => new URL(url).hostname.split(".").slice(-2).join("."));
  return a === b;
}
