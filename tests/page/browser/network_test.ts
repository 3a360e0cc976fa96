import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { serve, typed } from "../../support/serve.ts";
import { browserTest, browserWith, pause, scripted } from "./support.ts";

/** Counts whatever reaches a TCP and a UDP port on loopback. */
async function tripwire() {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const udp = createSocket("udp4");
  await new Promise((bound) => udp.bind(0, "127.0.0.1", bound));
  const wire = {
    tcp: `127.0.0.1:${listener.addr.port}`,
    udp: `127.0.0.1:${udp.address().port}`,
    touches: [],
    [Symbol.dispose]() {
      listener.close();
      udp.close();
    },
  };
  udp.on("message", () => wire.touches.push("udp"));
  (async () => {
    for await (const connection of listener) {
      wire.touches.push("tcp");
      connection.close();
    }
  })();
  return wire;
}

/** Renders HTML as if a public site had just sent it. */
function renderPublic(browser, html) {
  const headers = new Headers({ "content-type": "text/html" });
  const alreadyFetched = { status: 200, headers, body: new TextEncoder().encode(html) };
  return browser.render("https://public.example/", { alreadyFetched });
}

function everyChannel({ tcp, udp }) {
  return scripted(
    `const attempt = async (action) => { try { await action() } catch {} };
    const inWorker = URL.createObjectURL(new Blob(['fetch("http://${tcp}/w"); new WebSocket("ws://${tcp}/w")']));
    attempt(() => new WebSocket("ws://${tcp}/"));
    attempt(() => new WebTransport("https://${udp}/").ready);
    attempt(() => new EventSource("http://${tcp}/"));
    attempt(() => navigator.sendBeacon("http://${tcp}/", "x"));
    attempt(() => new SharedWorker(inWorker));
    attempt(() => open("http://${tcp}/"));
    attempt(async () => {
      const turn = { urls: "turn:${tcp}?transport=tcp", username: "u", credential: "p" };
      const peer = globalThis.peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:${udp}" }, turn] });
      peer.createDataChannel("c");
      await peer.setLocalDescription();
    });
    fetch("/wait").finally(() => show("tried"));`,
    `<link rel=preconnect href="http://${tcp}"><link rel=prefetch href="http://${tcp}/p"><img src="http://${tcp}/i">
     <script type=speculationrules>{"prefetch": [{"urls": ["http://${tcp}/s"]}]}</script>`,
  );
}

browserTest("the browser makes no connection of its own", async () => {
  using wire = await tripwire();
  await using site = serve({ "/": everyChannel(wire), "/wait": () => pause(1000).then(() => new Response("")) });
  const beforeRequest = (url) => assert.equal(url.origin, site.url);
  await using browser = browserWith({ typedUrls: [site.url], beforeRequest });
  assert.match((await browser.render(site.url)).html, /<p>tried<\/p>/);
  assert.deepEqual(wire.touches, []);
});

browserTest("a public page cannot load from a private address, or lead to one", async () => {
  await using inside = serve(typed("text/html", "secret", { headers: { "access-control-allow-origin": "*" } }));
  const page = scripted(
    `fetch("${inside.url}/data").then((reply) => reply.text()).then(show, () => show("refused"));
     new Worker(URL.createObjectURL(new Blob(['fetch("http://localhost:${inside.port}/worker")'])));`,
    `<script src="${inside.url}/script"></script><iframe src="${inside.url}/frame"></iframe>`,
  );
  await using browser = browserWith({ typedUrls: ["https://public.example/"] });
  const { html, isPrivate } = await renderPublic(browser, page);
  assert.match(html, /<p>refused<\/p>/);
  assert.equal(isPrivate, false);
  await assert.rejects(renderPublic(browser, scripted(`location = "${inside.url}"`)), { name: "RefusedAddress" });
  assert.deepEqual(inside.requests, []);

  await using allowed = browserWith({ allowPrivate: true });
  const permitted = await renderPublic(allowed, page);
  assert.match(permitted.html, /<p>secret<\/p>/);
  assert.equal(permitted.isPrivate, true);
});

browserTest("the user's headers go to their own origin only", async () => {
  await using other = serve({ "/lib.js": typed("text/javascript", "") });
  await using site = serve({ "/": scripted(`fetch("/data")`, `<script src="${other.url}/lib.js"></script>`) });
  const ownHeaders = { origins: [site.url], headers: { authorization: "Bearer mine" } };
  await using browser = browserWith({ typedUrls: [site.url], ownHeaders });
  await browser.render(site.url);
  const sent = (server) => server.requests.map(({ headers }) => headers.get("authorization"));
  assert.deepEqual(sent(site), ["Bearer mine", "Bearer mine"]);
  assert.deepEqual(sent(other), [null]);
});
