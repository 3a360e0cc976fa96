import { Buffer } from "node:buffer";
import { unescape } from "node:querystring";
import { Cookies, withOwnCookies } from "./cookies.ts";
import { Failure } from "./failure.ts";
import { redirectTarget, userAgent, webUrl, withoutPassword } from "./http.ts";
import { type Resolver, routeTo } from "./route.ts";
import { type HttpRequest, type HttpResponse, Transport, withinTime } from "./transport.ts";

export const DEFAULT_MAX_REDIRECTS = 20;

export interface PageClientOptions {
  /** Lets any page be on loopback or a private network. */
  allowPrivate?: boolean;
  /** URLs that the user typed. Each may be private, and may lead to other private ones until it leads to a public page. */
  typedUrls?: string[];
  /** The user's own headers, sent to these origins and no other. */
  ownHeaders?: { origins: string[]; headers: Record<string, string> };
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

export interface GetOptions extends Pick<HttpRequest, "headers" | "signal" | "timeoutMs" | "maxBytes"> {
  /** Shares cookies with other requests for the same page. */
  cookies?: Cookies;
}

/** Its `url` never holds a password. */
export interface PageResponse extends HttpResponse {
  /** It came from a private address, or with the user's own headers or password. */
  isPrivate: boolean;
}

/** Fetches pages under the address rules. Any status is returned; failures are thrown as a Failure or the signal's reason. */
export interface PageClient {
  /** A GET that follows redirects, all within one time limit. The response has the final URL. */
  get(url: string, options?: GetOptions): Promise<PageResponse>;
  /** One exchange; a redirect is returned. */
  send(request: PageRequest): Promise<PageResponse>;
  /** Whether a request for this URL carries the user's own headers or password. */
  isPersonal(url: string): boolean;
  /** The client for one page and all it leads to. Typed URLs share connections, but not their rights or passwords. */
  forPage(url: string): PageClient;
  close(): void;
}

/** A client for one command. It must be closed. */
export function openPageClient(options: PageClientOptions = {}): PageClient {
  return clientFor(options.typedUrls ?? [], new Transport(), options);
}

function clientFor(typedUrls: string[], transport: Transport, options: PageClientOptions): PageClient {
  const { ownHeaders, timeoutMs, maxBytes, maxRedirects = DEFAULT_MAX_REDIRECTS } = options;
  const typed = typedUrls.filter((url) => URL.canParse(url)).map((url) => new URL(url));
  let trust: "typed hosts" | "private pages" | "none" = typed.length > 0 ? "typed hosts" : "none";
  /** By origin, as in a browser: a password in a URL also opens the pages and scripts beside it. */
  const logins = new Map(typed.filter(loginIn).map((url) => [url.origin, loginIn(url)]));

  function isPersonal(written: string): boolean {
    const url = webUrl(written);
    return Boolean(ownHeaders?.origins.includes(url.origin) || loginIn(url) || logins.has(url.origin));
  }

  function headersFor(url: URL, given?: Record<string, string>): Record<string, string> {
    const headers = Object.fromEntries(new Headers(given));
    headers["user-agent"] ??= userAgent();
    const login = loginIn(url) ?? logins.get(url.origin);
    if (login) headers.authorization ??= login;
    if (login && !logins.has(url.origin)) logins.set(url.origin, login);
    if (!ownHeaders?.origins.includes(url.origin)) return headers;
    const own = Object.fromEntries(new Headers(ownHeaders.headers));
    if (own.cookie && headers.cookie) own.cookie = withOwnCookies(own.cookie, headers.cookie);
    return { ...headers, ...own };
  }

  async function hop(request: PageRequest): Promise<PageResponse> {
    const url = webUrl(request.url);
    options.beforeRequest?.(url);
    const trusted = trust === "private pages" ||
      (trust === "typed hosts" && typed.some(({ hostname }) => hostname === url.hostname));
    const route = await routeTo(url, options.allowPrivate || trusted, options.resolve);
    if (!request.embedded && trust !== "none") trust = route.isPrivate ? "private pages" : "none";
    const response = await transport.send({
      ...request,
      url: withoutPassword(url.href),
      headers: headersFor(url, request.headers),
      maxBytes: request.maxBytes ?? maxBytes,
    }, route);
    return { ...response, isPrivate: route.isPrivate || isPersonal(url.href) };
  }

  async function follow({ cookies = new Cookies(), ...request }: PageRequest & GetOptions): Promise<PageResponse> {
    let url = request.url;
    let isPrivate = false;
    for (let redirects = 0; redirects <= maxRedirects; redirects++) {
      const cookie = await cookies.headerFor(url);
      const response = await hop({ ...request, url, headers: { ...request.headers, ...cookie && { cookie } } });
      isPrivate ||= response.isPrivate;
      cookies.take(response.headers, response.url);
      const next = redirectTarget(response);
      if (!next) return { ...response, isPrivate };
      url = next;
    }
    throw new Failure(
      "TooManyRedirects",
      `The page was still redirecting after the limit of ${maxRedirects} redirects.`,
    );
  }

  const timed = (request: PageRequest, work: typeof hop): Promise<PageResponse> =>
    withinTime({ ...request, timeoutMs: request.timeoutMs ?? timeoutMs }, (signal) => work({ ...request, signal }));

  const client: PageClient = {
    get: (url, request) => timed({ ...request, url }, follow),
    send: (request) => timed(request, hop),
    isPersonal,
    forPage: (url) =>
      typedUrls.length > 1
        ? clientFor(typed.some(({ href }) => href === webUrl(url).href) ? [url] : [], transport, options)
        : client,
    close: () => transport.close(),
  };
  return client;
}

/** The `Authorization` header that a URL's user name and password stand for. */
function loginIn({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(`${unescape(username)}:${unescape(password)}`).toString("base64")}`;
}
