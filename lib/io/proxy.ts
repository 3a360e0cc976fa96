import { hostOf, isListed, isLoopback } from "./address.ts";
import { readEnv } from "./env.ts";
import { Failure } from "./failure.ts";

/** The proxy that the environment names for this URL's scheme, whatever NO_PROXY says. */
export function configuredProxy(url: URL): string | undefined {
  return eitherCase(`${url.protocol.slice(0, -1)}_proxy`) ?? eitherCase("all_proxy");
}

/** The proxy to use for a URL. Loopback is never proxied: there it would mean the proxy's own machine. */
export function proxyFor(url: URL): URL | undefined {
  const proxy = configuredProxy(url);
  if (!proxy || isLoopback(hostOf(url)) || isListed(url, eitherCase("no_proxy") ?? "")) return undefined;
  const withScheme = proxy.includes("://") ? proxy : `http://${proxy}`;
  // The value may hold a password, so it is not repeated.
  if (!URL.canParse(withScheme)) throw new Failure("ProxyError", "The proxy variable does not hold a valid URL.");
  return new URL(withScheme);
}

/** Runs `create` with NO_PROXY hidden. A new client reads it, and would send the hosts in it around the gate. */
export function withoutExemptions<T>(create: () => T): T {
  const hidden = ["no_proxy", "NO_PROXY"].map((name) => [name, readEnv(name)]).filter(([, value]) => value);
  for (const [name] of hidden) Deno.env.delete(name!);
  try {
    return create();
  } finally {
    for (const [name, value] of hidden) Deno.env.set(name!, value!);
  }
}

function eitherCase(name: string): string | undefined {
  return readEnv(name) ?? readEnv(name.toUpperCase());
}
