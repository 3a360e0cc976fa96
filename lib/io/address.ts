import ipaddr from "ipaddr.js";

/** `forbidden` is never reached; `private` only when the user asked for it. */
export type Reach = "public" | "private" | "forbidden";

/** Cloud metadata services that lie outside the link-local ranges. */
const METADATA_ADDRESSES = new Set([
  "100.100.100.200",
  "168.63.129.16",
  "192.0.0.192",
  "fd00:ec2::254",
  "fd20:ce::254",
]);
const METADATA_NAME = /^(metadata|instance-data)(\.(google\.internal|goog|ec2\.internal))?$/;
const LOCAL_NAME = /^[^.]+$|\.(localhost|local|localdomain|internal|intranet|corp|lan|home|home\.arpa)$/;
const FORBIDDEN_RANGES = new Set(["linkLocal", "multicast", "broadcast"]);
/** The "fake IP" range, to which some VPNs and sandboxes resolve every public name. */
const FAKE_ADDRESSES = ipaddr.parseCIDR("198.18.0.0/15");

/** A URL's host as resolvers take it: no brackets, no final dot. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.$/g, "");
}

export function isAddress(host: string): boolean {
  return ipaddr.isValid(host);
}

export function isLoopback(host: string): boolean {
  return isAddress(host) ? ipaddr.process(host).range() === "loopback" : /(^|\.)localhost$/.test(host);
}

/** Classifies an address. A host name is classified by its spelling, with no lookup. */
export function reachOf(host: string): Reach {
  if (!isAddress(host)) return METADATA_NAME.test(host) ? "forbidden" : LOCAL_NAME.test(host) ? "private" : "public";
  const address = unwrapped(ipaddr.process(host));
  if (METADATA_ADDRESSES.has(address.toString()) || FORBIDDEN_RANGES.has(address.range())) return "forbidden";
  const isFake = address.kind() === "ipv4" && address.match(FAKE_ADDRESSES);
  return isFake || address.range() === "unicast" ? "public" : "private";
}

/** Whether a host is in a list such as NO_PROXY's: `*`, names with their subdomains, addresses, ranges, each with an optional port. */
export function isListed(url: URL, list: string): boolean {
  const host = hostOf(url);
  const port = url.port || (url.protocol === "https:" ? "443" : "80");
  return list.toLowerCase().split(/[\s,]+/).some((entry) => {
    if (entry === "*") return true;
    if (ipaddr.isValidCIDR(entry)) {
      const range = ipaddr.parseCIDR(entry);
      return isAddress(host) && ipaddr.parse(host).kind() === range[0].kind() && ipaddr.parse(host).match(range);
    }
    const name = entry.replace(/^\*?\./, "");
    return name !== "" &&
      [host, `${url.hostname}:${port}`, url.hostname].some((form) => `.${form}`.endsWith(`.${name}`));
  });
}

/** The IPv4 address inside an IPv6 one that is translated or tunnelled to it. */
function unwrapped(address: ipaddr.IPv4 | ipaddr.IPv6): ipaddr.IPv4 | ipaddr.IPv6 {
  if (address.kind() === "ipv4") return address;
  const bytes = address.toByteArray();
  const range = address.range();
  if (range === "6to4") return ipaddr.fromByteArray(bytes.slice(2, 6));
  return range === "rfc6052" || range === "rfc6145" ? ipaddr.fromByteArray(bytes.slice(12)) : address;
}
