// Stands in for node:dns/promises in the offline build: under Deno 1.41.0 `lookup` asks only DNS, not the hosts file.
import { lookup as askDns } from "node:dns/promises";

export async function lookup(name, options) {
  const hosts = await Deno.readTextFile("/etc/hosts").catch(() => "");
  const listed = hosts.toLowerCase().split("\n")
    .map((line) => line.split("#")[0].trim().split(/\s+/))
    .filter((fields) => fields.includes(name.toLowerCase(), 1))
    .map(([address]) => ({ address, family: address.includes(":") ? 6 : 4 }));
  if (listed.length === 0) return askDns(name, options);
  return options?.all ? listed : listed[0];
}
