import { Failure } from "./failure.ts";
import { userAgent, webUrl } from "./http.ts";
import { type Resolver, routeTo } from "./route.ts";
import { type HttpRequest, type HttpResponse, Transport, withinTime } from "./transport.ts";

export const DEFAULT_MAX_REDIRECTS = 20;
const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

export interface PageClientOptions {
  /** Lets any page be on loopback or a private network. */
  allowPrivate?: boolean;
  /** A URL that the user typed. It may be private, and may then lead to other private ones until a public page is read. */
  typedUrl?: string;
  /** The user's own headers, sent to this origin and no other. */
  ownHeaders?: { origin: string; headers: Record<string, string> };
  timeoutMs?: number;
  maxBytes?: number;
  maxRedirects?: number;
  /** Called before every request, redirects and the browser's included. It may throw to refuse one. */
  beforeRequest?: (url: URL) => void;
  resolve?: Resolver;
}

export interface PageRequest extends HttpRequest {
  /** A script, style or data that a page loads, as opposed to a page or frame. */
  embedded?: boolean;
}

export interface PageResponse extends HttpResponse {
  /** It came from a private address, or with the user's own headers or password. */
  isPrivate: boolean;
}

/** Fetches pages under the address rules. Any status is returned; failures are thrown as a Failure or the signal's reason. */
export interface PageClient {
  /** A GET that follows redirects, all within one time limit. The response has the final URL. */
  get(url: string, options?: Pick<HttpRequest, "headers" | "signal" | "timeoutMs" | "maxBytes">): Promise<PageResponse>;
  /** One exchange; a redirect is returned. */
  send(request: PageRequest): Promise<PageResponse>;
  /** Whether a request for this URL carries the user's own headers or password. */
  isPersonal(url: string): boolean;
  close(): void;
}

/** A client for one command. It must be closed. */
export function openPageClient(options: PageClientOptions = {}): PageClient {
  const { ownHeaders, timeoutMs, maxBytes, maxRedirects = DEFAULT_MAX_REDIRECTS } = options;
  const transport = new Transport();
  const typedHost = options.typedUrl && webUrl(options.typedUrl).hostname;
  let trust: "typed host" | "private pages" | "none" = typedHost ? "typed host" : "none";

  function isPersonal(written: string): boolean {
    const url = webUrl(written);
    return url.origin === ownHeaders?.origin || url.username !== "" || url.password !== "";
  }

  async function hop(request: PageRequest): Promise<PageResponse> {
    const url = webUrl(request.url);
    options.beforeRequest?.(url);
    const trusted = trust === "private pages" || (trust === "typed host" && url.hostname === typedHost);
    const route = await routeTo(url, options.allowPrivate || trusted, options.resolve);
    if (!request.embedded && trust !== "none") trust = route.isPrivate ? "private pages" : "none";
    const headers = Object.fromEntries(new Headers(request.headers));
    headers["user-agent"] ??= userAgent();
    if (url.origin === ownHeaders?.origin) Object.assign(headers, Object.fromEntries(new Headers(ownHeaders.headers)));
    const response = await transport.send({ ...request, headers, maxBytes: request.maxBytes ?? maxBytes }, route);
    return { ...response, isPrivate: route.isPrivate || isPersonal(url.href) };
  }

  async function follow(request: HttpRequest): Promise<PageResponse> {
    // Some sites redirect in a circle until the cookie that they set comes back.
    const cookies = new Map<string, Map<string, string>>();
    let url = webUrl(request.url);
    let isPrivate = false;
    for (let redirects = 0; redirects <= maxRedirects; redirects++) {
      const jar = cookies.get(url.origin) ?? new Map<string, string>();
      const headers = { ...request.headers, ...jar.size > 0 && { cookie: [...jar.values()].join("; ") } };
      const response = await hop({ ...request, url: url.href, headers });
      isPrivate ||= response.isPrivate;
      const location = response.headers.get("location");
      if (!REDIRECT_STATUSES.has(response.status) || location === null) return { ...response, isPrivate };
      for (const cookie of response.headers.getSetCookie()) jar.set(cookie.split("=")[0], cookie.split(";")[0]);
      cookies.set(url.origin, jar);
      // Header values arrive one character a byte.
      const next = webUrl(location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`), url.href);
      if (!next.hash) next.hash = url.hash;
      url = next;
    }
    throw new Failure(
      "TooManyRedirects",
      `The page was still redirecting after the limit of ${maxRedirects} redirects.`,
    );
  }

  const timed = (request: PageRequest, work: typeof hop): Promise<PageResponse> =>
    withinTime({ ...request, timeoutMs: request.timeoutMs ?? timeoutMs }, (signal) => work({ ...request, signal }));

  return {
    get: (url, request) => timed({ ...request, url }, follow),
    send: (request) => timed(request, hop),
    isPersonal,
    close: () => transport.close(),
  };
}
