import { hostOf, isAddress } from "./address.ts";
import { decodeContent } from "./content_encoding.ts";
import { Failure, messageOf } from "./failure.ts";
import { Gate } from "./gate.ts";
import { configuredProxy, withoutExemptions } from "./proxy.ts";
import { readLimited } from "./read_limited.ts";

export const DEFAULT_TIMEOUT_MS = 30_000;
export const DEFAULT_MAX_BYTES = 32 * 1024 * 1024;
/** How the runtime words a reply whose head is malformed or too long. Its errors have no codes. */
const REFUSED_HEAD = /(header|content-length|transfer-encoding|status-code|version) parsed|head is too large/i;

export interface HttpRequest {
  url: string;
  method?: string;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
  signal?: AbortSignal;
  /** For the whole exchange, the body included. */
  timeoutMs?: number;
  /** For the body, after decompression. */
  maxBytes?: number;
  /** Told how many bytes of the body have come so far. */
  onBytes?: (count: number) => void;
}

export interface HttpResponse {
  url: string;
  status: number;
  headers: Headers;
  body: Uint8Array;
}

/** Through a proxy, straight to these addresses, or (with neither) wherever the runtime connects. */
export interface Route {
  proxy?: URL;
  addresses?: string[];
}

/** Sends single requests along given routes, and owns the connections that this takes. */
export class Transport {
  #gate: Gate | undefined;
  #clients = new Map<string, Deno.HttpClient>();

  /** One exchange; a redirect is returned, not followed. */
  async send(request: HttpRequest, route: Route): Promise<HttpResponse> {
    const url = new URL(request.url);
    const { method, headers, signal } = request;
    let response: Response;
    try {
      const client = this.#clientFor(url, route);
      response = await fetch(url, {
        method,
        headers,
        body: request.body as BodyInit,
        signal,
        redirect: "manual",
        client,
      });
    } catch (error) {
      signal?.throwIfAborted();
      const cause = this.#gate?.failureOf(hostOf(url)) ?? causeOf(error);
      if (REFUSED_HEAD.test(cause)) {
        throw new Failure("ProtocolError", `${url.host} answered, but its reply's headers cannot be read: ${cause}`);
      }
      const via = route.proxy ? ` through the proxy ${route.proxy.host}` : "";
      throw new Failure(route.proxy ? "ProxyError" : "ConnectError", `Could not reach ${url.host}${via}: ${cause}`);
    }
    try {
      const limit = request.maxBytes ?? DEFAULT_MAX_BYTES;
      const sent = response.body
        ? await readLimited(response.body, limit, "The body", request.onBytes)
        : new Uint8Array();
      const body = await decodeContent(sent, response.headers, limit);
      return { url: url.href, status: response.status, headers: response.headers, body };
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof Failure) throw error;
      throw new Failure("ReadError", `The reply from ${url.host} broke off: ${causeOf(error)}`);
    }
  }

  close(): void {
    this.#clients.forEach((client) => client.close());
    this.#clients.clear();
    this.#gate?.close();
    this.#gate = undefined;
  }

  #clientFor(url: URL, { proxy, addresses }: Route): Deno.HttpClient | undefined {
    if (proxy) return this.#clientThrough(proxy);
    // A literal address cannot change between the check and the connection.
    if (!addresses || (isAddress(hostOf(url)) && !configuredProxy(url))) return undefined;
    this.#gate ??= new Gate();
    this.#gate.pin(hostOf(url), addresses);
    return this.#clientThrough(new URL(this.#gate.url));
  }

  #clientThrough(proxy: URL): Deno.HttpClient {
    if (!this.#clients.has(proxy.href)) {
      const [username, password] = [proxy.username, proxy.password].map(decodeURIComponent);
      const basicAuth = username ? { username, password } : undefined;
      const options = { proxy: { url: `${proxy.protocol}//${proxy.host}`, basicAuth } };
      this.#clients.set(proxy.href, withoutExemptions(() => Deno.createHttpClient(options)));
    }
    return this.#clients.get(proxy.href)!;
  }
}

/** Runs `work` with a signal that also fires, with a ReadTimeout, when the time is up. */
export async function withinTime<T>(
  { url, signal, timeoutMs = DEFAULT_TIMEOUT_MS }: HttpRequest,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const limit = new AbortController();
  const pass = (): void => limit.abort(signal!.reason);
  const late = (): void =>
    limit.abort(
      new Failure("ReadTimeout", `${new URL(url).host} did not answer in full within ${timeoutMs / 1000} s.`),
    );
  const timer = setTimeout(late, Math.min(timeoutMs, 2 ** 31 - 1));
  signal?.addEventListener("abort", pass);
  try {
    // Raced, since a name lookup cannot be aborted.
    return await new Promise((resolve, reject) => {
      limit.signal.addEventListener("abort", () => reject(limit.signal.reason));
      work(limit.signal).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", pass);
  }
}

/** The runtime's account of a failure, without the URL that it repeats (which may hold a key). */
function causeOf(error: unknown): string {
  const message = messageOf((error as Error).cause ?? error);
  return message.replace(/^error sending request .*?\S+:\/\/\S+( \(\S+\))?: /, "").replace(
    /^client error \(\w+\): /,
    "",
  );
}
