import { hostOf, isLoopback } from "./address.ts";
import { readEnv } from "./env.ts";
import { Failure } from "./failure.ts";
import { configuredProxy } from "./proxy.ts";
import { type HttpRequest, type HttpResponse, Transport, withinTime } from "./transport.ts";
import { VERSION } from "./version.ts";

export type { HttpRequest, HttpResponse };

/** An honest User-Agent: sites that refuse a fake browser often accept one. */
export function userAgent(): string {
  return readEnv("JEVFETCH_USER_AGENT") ?? `Mozilla/5.0 (compatible; jevfetch/${VERSION})`;
}

/** Parses an http or https URL, or says what is wrong with it. */
export function webUrl(written: string, base?: string): URL {
  if (!URL.canParse(written, base)) throw new Failure("InvalidURL", `${JSON.stringify(written)} is not a valid URL.`);
  const url = new URL(written, base);
  if (url.protocol === "http:" || url.protocol === "https:") return url;
  throw new Failure("UnsupportedProtocol", `Only http and https URLs can be read, not ${url.protocol}`);
}

/**
 * Calls an endpoint that the user configured, which the address rules exempt. Any status is returned. Redirects are not
 * followed, so a key goes nowhere else. Throws a Failure (`ConnectError`, `ReadTimeout`, `ReadError`, `TooLarge`) or
 * the signal's reason.
 */
export async function callEndpoint(request: HttpRequest): Promise<HttpResponse> {
  const url = webUrl(request.url);
  const host = hostOf(url);
  // The runtime applies the proxy variables itself, but would send even loopback there.
  const route = isLoopback(host) && configuredProxy(url) ? { addresses: [host] } : {};
  const headers = Object.fromEntries(new Headers(request.headers));
  headers["user-agent"] ??= userAgent();
  const transport = new Transport();
  try {
    return await withinTime(request, (signal) => transport.send({ ...request, headers, signal }, route));
  } finally {
    transport.close();
  }
}
