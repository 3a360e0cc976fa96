import assert from "node:assert/strict";
import { isListed, reachOf } from "../../lib/io/address.ts";
import { openPageClient } from "../../lib/io/page_client.ts";
import { routeTo } from "../../lib/io/route.ts";
import { servePublic } from "../support/public_site.ts";
import { freshEnv, run } from "../support/run.ts";
import { serve } from "../support/serve.ts";

Deno.test("addresses and names are public, private or forbidden", () => {
  const hosts = {
    public: "8.8.8.8 198.18.0.1 198.19.255.1 2606:4700::1 64:ff9b::808:808 example.org",
    private:
      "127.0.0.1 0.0.0.0 10.0.0.1 172.16.0.1 192.168.1.1 100.64.0.1 :: ::1 fd00::1 ::ffff:10.0.0.1 2002:7f00:1:: localhost a.localhost wiki printer.local",
    forbidden:
      "169.254.169.254 fe80::1 ::ffff:169.254.0.1 64:ff9b::a9fe:a9fe 100.100.100.200 fd00:ec2::254 224.0.0.1 metadata.google.internal",
  };
  for (const [reach, list] of Object.entries(hosts)) {
    for (const host of list.split(" ")) assert.equal(reachOf(host), reach, host);
  }
});

Deno.test("a name is judged by all its addresses, and the route holds the ones checked", async () => {
  const route = (addresses, allowPrivate) =>
    routeTo(new URL("ftp://example.org/"), allowPrivate, () => Promise.resolve(addresses));
  assert.deepEqual(await route(["8.8.8.8"], false), { addresses: ["8.8.8.8"], isPrivate: false });
  assert.deepEqual(await route(["10.0.0.1"], true), { addresses: ["10.0.0.1"], isPrivate: true });
  await assert.rejects(route(["8.8.8.8", "10.0.0.1"], false), { name: "RefusedAddress" });
  await assert.rejects(route(["169.254.169.254"], true), { name: "RefusedAddress" });
  for (const host of ["2130706433", "0x7f.1", "[::ffff:127.0.0.1]", "LOCALHOST."]) {
    await assert.rejects(routeTo(new URL(`http://${host}/`), false), { name: "RefusedAddress" });
  }
});

Deno.test("host lists take subdomains, ports and ranges", () => {
  const listed = (url) => isListed(new URL(url), "example.org, .corp.test other.test:8080,10.0.0.0/8 [::1]");
  for (
    const url of [
      "https://example.org",
      "http://a.example.org",
      "http://a.corp.test",
      "http://other.test:8080",
      "http://10.1.2.3",
      "http://[::1]",
    ]
  ) assert(listed(url), url);
  for (
    const url of ["https://badexample.org", "https://example.org.evil.test", "http://other.test", "http://11.0.0.1"]
  ) assert(!listed(url), url);
});

Deno.test("the connection goes to the address that was checked, whatever NO_PROXY says", async () => {
  await using site = serve({ "/": "Here." });
  const before = Deno.env.get("NO_PROXY");
  Deno.env.set("NO_PROXY", "*");
  // No resolver but this one knows the name.
  const client = openPageClient({ allowPrivate: true, resolve: () => Promise.resolve(["::1", "127.0.0.1"]) });
  try {
    const { body, isPrivate } = await client.get(`http://pinned.invalid:${site.port}/`);
    assert.deepEqual([new TextDecoder().decode(body), isPrivate, Deno.env.get("NO_PROXY")], ["Here.", true, "*"]);
  } finally {
    client.close();
    before === undefined ? Deno.env.delete("NO_PROXY") : Deno.env.set("NO_PROXY", before);
  }
});

Deno.test("a public page leads to a private address only with --allow-private", async () => {
  await using inner = serve({ "/": "<p>Inside.</p>", "/out": () => Response.redirect("http://docs.example.org/") });
  await using site = servePublic({
    "/": () => Response.redirect(inner.url),
    "/refresh": `<meta http-equiv="refresh" content="0;url=${inner.url}">`,
  });
  for (const url of [site.url, `${site.url}/refresh`, `${inner.url}/out`]) {
    assert.match((await run([url, "--full"], site)).stdout, /# error: RefusedAddress: /);
  }
  assert.deepEqual(inner.requests.map(({ path }) => path), ["/out"]);
  assert.match((await run([site.url, "--full", "--allow-private"], site)).stdout, /Inside/);
});

Deno.test("JEVFETCH_HOSTS narrows pages, cached ones too, and only http and https are read", async () => {
  await using site = servePublic({ "/": "<p>Listed.</p>" });
  const read = async (hosts) =>
    (await run([site.url, "--full"], { env: { ...site.env, JEVFETCH_HOSTS: hosts } })).stdout;
  assert.match(await read("example.org"), /Listed/);
  assert.match(await read("example.com"), /RefusedAddress: docs.example.org is not in JEVFETCH_HOSTS/);
  assert.match(
    (await run(["file:///notes.txt", "--full"], { env: freshEnv() })).stdout,
    /# error: UnsupportedProtocol: /,
  );
  assert.match((await run(["http://localhost:port/", "--full"])).stdout, /# error: InvalidURL: /);
});
