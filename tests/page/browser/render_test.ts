import assert from "node:assert/strict";
import { findBrowser } from "../../../lib/io/browser_find.ts";
import { startBrowser } from "../../../lib/io/browser_process.ts";
import { serve, typed } from "../../support/serve.ts";
import { browserTest, browserWith, pause, scripted } from "./support.ts";

const script = (code) => typed("text/javascript", code);

browserTest("a render waits for what scripts add", async (t) => {
  const never = Promise.withResolvers();
  await using site = serve({
    "/timer": scripted(`setTimeout(() => setTimeout(() => show("done"), 2000), 2000)`),
    "/late-fetch": scripted(`setTimeout(async () => show(await (await fetch("/slow")).text()), 1500)`),
    "/own-limit": scripted(
      `setTimeout(async () => show(await (await fetch("/slow", { signal: AbortSignal.timeout(2000) })).text()), 900)`,
    ),
    "/slow": () => pause(400).then(() => new Response("done")),
    "/post": scripted(`fetch("/echo", { method: "POST", body: new Uint8Array([100, 111, 110, 101]) })
      .then((reply) => reply.text()).then(show)`),
    "/echo": async (request) => new Response(await request.text()),
    "/module": scripted(`import("/module.js").then(({ word }) => show(word))`),
    "/module.js": script(`export const word = "done";`),
    "/worker": scripted(`new Worker("/worker.js").onmessage = ({ data }) => show(data)`),
    "/worker.js": script(`fetch("/slow").then((reply) => reply.text()).then(postMessage)`),
    "/frame-after-timer": scripted(
      `setTimeout(() => requestAnimationFrame(() => fetch("/slow").then((r) => r.text()).then(show)), 1000)`,
    ),
    "/observer": scripted(`new IntersectionObserver(() => show("done")).observe(document.body)`),
    "/dialog": scripted(`alert("hello"); confirm("sure?"); show("done")`),
    "/ticking": scripted(
      `setInterval(() => {}, 10); (function spin() { requestAnimationFrame(spin) })(); show("done")`,
    ),
    "/long-poll": scripted(`fetch("/never"); setTimeout(() => show("done"), 7000)`),
    "/never": () => never.promise,
    "/moved": scripted(`setTimeout(() => location.replace("/timer"), 500)`),
    "/compressed": () =>
      new Response(new Blob([scripted(`show("done")`)]).stream().pipeThrough(new CompressionStream("gzip")), {
        headers: { "content-type": "text/html", "content-encoding": "gzip" },
      }),
  });
  await using browser = browserWith({ typedUrls: [site.url] });
  const paths = "timer late-fetch own-limit post module worker frame-after-timer observer dialog ticking long-poll " +
    "moved compressed";
  for (const path of paths.split(" ")) {
    await t.step(path, async () => assert.match((await browser.render(`${site.url}/${path}`)).html, /<p>done<\/p>/));
  }
  never.resolve(new Response(""));
});

browserTest("shadow roots and the site's own frames are part of the page", async () => {
  await using site = serve({
    "/": scripted(
      `card.attachShadow({ mode: "open" }).innerHTML = "<h2><slot name=title></slot></h2><p>In the shadow</p>"`,
      `<div id=card><b slot=title>Slotted</b><i>Unslotted</i></div><iframe src="/docs/frame"></iframe>
       <iframe sandbox srcdoc="<p>Sandboxed"></iframe><iframe src="http://other.example/advert"></iframe><noscript>Enable JavaScript</noscript>`,
    ),
    "/docs/frame": `<title>Frame title</title><a href="next">Framed</a>`,
  });
  await using browser = browserWith({ typedUrls: [site.url] });
  const { html } = await browser.render(site.url);
  assert.match(html, /<h2><slot name="title"><b slot="title">Slotted<\/b><\/slot><\/h2><p>In the shadow<\/p>/);
  assert.ok(html.includes(`<a href="${site.url}/docs/next">Framed</a>`));
  assert.match(html, /<p>Sandboxed<\/p>/);
  assert.doesNotMatch(html, /Unslotted|Frame title|Enable JavaScript|<iframe/);
});

browserTest("text comes back whole, and stays text", async () => {
  await using site = serve({
    "/": typed("text/html; charset=utf-8", scripted(`show("<b>&amp; 한글 😀"); show("x".repeat(300000))`)),
    "/latin": typed("text/html; charset=iso-8859-1", Uint8Array.from("<p>caf\xe9</p>", (c) => c.charCodeAt(0))),
  });
  await using browser = browserWith({ typedUrls: [site.url] });
  const { html } = await browser.render(site.url);
  assert.ok(html.includes(`<p>&#60;b&#62;&#38;amp; 한글 😀</p><p>${"x".repeat(300000)}</p>`));
  assert.match((await browser.render(`${site.url}/latin`)).html, /café/);
});

browserTest("a page already fetched is not asked for again, nor are images, fonts and media", async () => {
  await using site = serve({ "/app.js": script(`document.write("<p>built</p>")`) });
  await using browser = browserWith({ typedUrls: [site.url] });
  const body = new TextEncoder().encode(
    `<style>@font-face { font-family: f; src: url(/f.woff2) } p { font-family: f }</style>
     <img src=/i.png><video src=/v.mp4 autoplay></video><script src=/app.js></script>`,
  );
  const alreadyFetched = { status: 200, headers: new Headers({ "content-type": "text/html" }), body };
  const { html, url } = await browser.render(`${site.url}/page#part`, { alreadyFetched });
  assert.match(html, /<p>built<\/p>/);
  assert.equal(url, `${site.url}/page#part`);
  assert.deepEqual(site.requests.map(({ path }) => path), ["/app.js"]);
  assert.match(site.requests[0].headers.get("user-agent"), /jevfetch\//);
});

browserTest("redirects are followed, and the last page's address and status are given", async () => {
  await using site = serve({
    "/": scripted(`location.href = "/hop"`),
    "/hop": typed("text/html", "", { status: 302, headers: { location: "/gone" } }),
    "/gone": typed("text/html", "<p>Gone for good</p>", { status: 410 }),
  });
  await using browser = browserWith({ typedUrls: [site.url] });
  const { html, url, status, isPrivate } = await browser.render(site.url);
  assert.deepEqual({ url, status, isPrivate }, { url: `${site.url}/gone`, status: 410, isPrivate: true });
  assert.match(html, /Gone for good/);
});

browserTest("renders share one browser and its cookies, one after another or side by side", async () => {
  await using site = serve({
    "/login": typed("text/html", "<p>Welcome</p>", { headers: { "set-cookie": "session=abc; HttpOnly" } }),
    "/me": scripted(`setTimeout(async () => show(location.search + await (await fetch("/cookie")).text()), 3000)`),
    "/cookie": (request) => new Response(request.headers.get("cookie")),
  });
  let starts = 0;
  await using browser = browserWith({ typedUrls: [site.url] }, {
    start: () => (starts++, startBrowser(findBrowser())),
  });
  assert.equal(starts, 0);
  await browser.render(`${site.url}/login`);
  const pages = await Promise.all([0, 1, 2, 3].map((n) => browser.render(`${site.url}/me?${n}`)));
  pages.forEach(({ html }, n) => assert.ok(html.includes(`<p>?${n}session=abc</p>`), html));
  assert.equal(starts, 1);
});

browserTest("the browser can be driven over a port, as on Windows", async () => {
  await using site = serve({ "/": scripted(`show("done")`) });
  await using browser = browserWith({ typedUrls: [site.url] }, { start: () => startBrowser(findBrowser(), false) });
  assert.match((await browser.render(site.url)).html, /<p>done<\/p>/);
});

browserTest("a page that hangs, is cancelled or is a download fails alone", async () => {
  await using site = serve({
    "/loop": scripted(`for (;;);`),
    "/download": typed("application/zip", "PK", { headers: { "content-disposition": "attachment" } }),
    "/": scripted(`show("done")`),
  });
  await using browser = browserWith({ typedUrls: [site.url] });
  await assert.rejects(browser.render(`${site.url}/download`), { name: "BrowserFailed" });
  await assert.rejects(browser.render(`${site.url}/loop`, { timeoutMs: 1000 }), { name: "ReadTimeout" });
  await assert.rejects(browser.render(`${site.url}/loop`, { signal: AbortSignal.timeout(300) }), {
    name: "TimeoutError",
  });
  assert.match((await browser.render(site.url)).html, /<p>done<\/p>/);
});

browserTest("a slow script is waited for; near the time limit the page is read as it stands", async () => {
  await using site = serve({
    "/": scripted(`show("early")`) + "<script src=/slow.js></script>",
    "/slow.js": () => pause(6000).then(script(`show("late")`)),
    "/empty": "",
  });
  await using browser = browserWith({ typedUrls: [site.url] });
  await browser.render(`${site.url}/empty`);
  const [patient, hurried] = await Promise.all([
    browser.render(site.url),
    browser.render(site.url, { timeoutMs: 5000 }),
  ]);
  const shown = ({ html, unfinished }) => [html.match(/(?<=<p>)\w+/g), unfinished];
  assert.deepEqual(shown(patient), [["early", "late"], false]);
  assert.deepEqual(shown(hurried), [["early"], true]);
});

browserTest("another site's async script that never answers is not waited for to its time limit", async () => {
  const never = Promise.withResolvers();
  await using site = serve({
    "/": (request) =>
      typed(
        "text/html",
        `<p>Text</p><script async src="http://localhost:${new URL(request.url).port}/never"></script>`,
      )(),
    "/never": () => never.promise,
  });
  await using browser = browserWith({ allowPrivate: true, resolve: () => Promise.resolve(["127.0.0.1"]) });
  const { html, unfinished } = await browser.render(site.url);
  never.resolve(new Response(""));
  // Had the script been waited for, it would have failed and left the page finished.
  assert(unfinished && html.includes("<p>Text</p>"));
});
