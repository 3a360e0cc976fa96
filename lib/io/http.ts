import { hostOf } from "./address.ts";
import { readEnv } from "./env.ts";
import { Failure } from "./failure.ts";
import { configuredProxy, proxyFor } from "./proxy.ts";
import { type HttpRequest, type HttpResponse, Transport, withinTime } from "./transport.ts";
import { VERSION } from "./version.ts";

export type { HttpRequest, HttpResponse };

const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

/** An honest User-Agent: sites that refuse a fake browser often accept one. */
export function userAgent(): string {
  return readEnv("JEVFETCH_USER_AGENT") ?? `Mozilla/5.0 (compatible; jevfetch/${VERSION})`;
}

/** Parses an http or https URL, or says what is wrong with it. */
export function webUrl(written: string, base?: string): URL {
  if (!URL.canParse(written, base)) {
    throw new Failure("InvalidURL", `${JSON.stringify(withoutPassword(written))} is not a valid URL.`);
  }
  const url = new URL(written, base);
  if (url.protocol === "http:" || url.protocol === "https:") return url;
  throw new Failure("UnsupportedProtocol", `Only http and https URLs can be read, not ${url.protocol}`);
}

/**
 * A source as it may be shown or stored: as written, but without `user:password@`. The user name goes too, since it is
 * often a token. It takes any text, a mistyped URL or a path included.
 */
export function withoutPassword(written: string): string {
  const start = /^\s*(?:https?:[\\/]*|[a-z][a-z\d+.-]+:\/\/)/i.exec(written)?.[0];
  if (start === undefined) return written.replace(/^[^\s:/\\]+:[^/\\]*@/, "");
  // A password with an unescaped `/`, `?` or `#` is what makes many a URL invalid.
  return start + written.slice(start.length).replace(URL.canParse(written) ? /^[^/\\?#]*@/ : /^.*@/s, "");
}

/** Where a redirect leads; undefined for any other response. */
export function redirectTarget({ url, status, headers }: HttpResponse): string | undefined {
  const location = headers.get("location");
  if (!REDIRECT_STATUSES.has(status) || location === null) return undefined;
  const target = webUrl(escapeHeaderBytes(location), url);
  if (!target.hash) target.hash = new URL(url).hash;
  return target.href;
}

/** Header values arrive one character a byte, so the non-ASCII bytes of a URL in one are percent-encoded here. */
export function escapeHeaderBytes(value: string): string {
  return value.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`);
}

/** Kept, as the runtime keeps its own client, so that calls through a proxy share their connections. */
const throughProxies = new Transport();

/**
 * Calls an endpoint that the user configured, which the address rules exempt. Any status is returned. Redirects are not
 * followed, so a key goes nowhere else. Throws a Failure (`ConnectError`, `ReadTimeout`, `ReadError`, `TooLarge`) or
 * the signal's reason.
 */
export async function callEndpoint(request: HttpRequest): Promise<HttpResponse> {
  const url = webUrl(request.url);
  const proxy = proxyFor(url);
  // Left to itself, the runtime would apply the proxy variables by rules of its own.
  const route = proxy ? { proxy } : configuredProxy(url) ? { addresses: [hostOf(url)] } : {};
  const headers = Object.fromEntries(new Headers(request.headers));
  headers["user-agent"] ??= userAgent();
  const transport = proxy ? throughProxies : new Transport();
  try {
    return await withinTime(request, (signal) => transport.send({ ...request, headers, signal }, route));
  } finally {
    if (!proxy) transport.close();
  }
}
