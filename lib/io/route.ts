import { hostOf, isAddress, isListed, isLoopback, reachOf } from "./address.ts";
import { readEnv } from "./env.ts";
import { Failure } from "./failure.ts";
import { proxyFor } from "./proxy.ts";
import type { Route } from "./transport.ts";

/** Gives a name's addresses. */
export type Resolver = (name: string) => Promise<string[]>;

/** Refuses a URL that JEVFETCH_HOSTS leaves out. */
export function checkListedHost(url: URL): void {
  const hosts = readEnv("JEVFETCH_HOSTS");
  if (hosts && !isListed(url, hosts)) throw new Failure("RefusedAddress", `${url.host} is not in JEVFETCH_HOSTS.`);
}

/** Applies the address rules to a page's URL, and says how to reach it. Makes no connection to it. */
export async function routeTo(
  url: URL,
  allowPrivate: boolean,
  resolve: Resolver = systemResolver,
): Promise<Route & { isPrivate: boolean }> {
  checkListedHost(url);
  const host = hostOf(url);
  const proxy = proxyFor(url);
  // Behind a proxy there may be no DNS, so the name's spelling decides whether it is private.
  const skipsLookup = proxy !== undefined || isAddress(host) || reachOf(host) === "forbidden";
  const addresses = skipsLookup ? [host] : isLoopback(host) ? ["127.0.0.1", "::1"] : await resolve(host);
  const reaches = addresses.map(reachOf);
  if (reaches.includes("forbidden")) {
    throw new Failure("RefusedAddress", `${url.host} is a link-local or cloud-metadata address, which is never read.`);
  }
  const isPrivate = reaches.includes("private");
  if (isPrivate && !allowPrivate) {
    throw new Failure(
      "RefusedAddress",
      `${url.host} is a private address; it is read only when you name it or allow it (--allow-private).`,
    );
  }
  return proxy ? { proxy, isPrivate } : { addresses, isPrivate };
}

async function systemResolver(name: string): Promise<string[]> {
  const { lookup } = await import("node:dns/promises");
  try {
    return (await lookup(name, { all: true })).map(({ address }) => address);
  } catch (error) {
    const { code, message } = error as { code?: string; message: string };
    throw new Failure("ConnectError", `Could not find the host ${name} (${code ?? message}).`);
  }
}
