import assert from "node:assert/strict";
import { blockWith, neededBy, pathOf } from "../reading.ts";
import { PARAGRAPH, read } from "./reading.ts";

Deno.test("a lead-in is tied to its list, sample or table", () => {
  const page = read(`<p>Only on Linux:</p><ul><li>one<li>two<ul><li>deep</ul></ul><p>Plain.</p><ul><li>loose</ul>
    <p>Run:</p><pre>make</pre><p>Limits:</p><table><tr><th>K<th>V<tr><td>a<td>1</table>
    <p>Far:</p><h2>Next</h2><ul><li>other</ul>`);
  assert.deepEqual(neededBy(page, "one"), ["Only on Linux:"]);
  assert.deepEqual(neededBy(page, "deep"), ["Only on Linux:", "- two"]);
  assert.deepEqual(neededBy(page, "loose"), []);
  assert.deepEqual(neededBy(page, "make"), ["Run:"]);
  assert.deepEqual(neededBy(page, "Run:"), ["make"]);
  assert.deepEqual(neededBy(page, "a | 1"), ["Limits:", "K | V"]);
  assert.deepEqual(neededBy(page, "other"), []);
});

Deno.test("a row needs its caption, header rows and group, however the header is marked", () => {
  const page = read(`<table><caption>Prices</caption><thead><tr><td>Plan<td>Cost</thead>
    <tr><th colspan=2>Europe<tr><td>a<td>1<tr><th>Size<th>Disk<tr><td>b<td>2</table>
    <table><tr><td><b>Key</b><td><b>Value</b><tr><td>c<td>3<tr><td>d<td>4</table>
    <table><tr><th>Born<td>1970<tr><th>Died<td>2020</table>`);
  assert.deepEqual(neededBy(page, "a | 1"), ["Prices", "Plan | Cost", "Europe"]);
  assert.deepEqual(neededBy(page, "b | 2"), ["Prices", "Size | Disk"]);
  assert.deepEqual(neededBy(page, "d | 4"), ["Key | Value"]);
  assert.deepEqual(neededBy(page, "Died"), []);
});

Deno.test("a sample needs its item or row", () => {
  const page = read(`<ul><li>Start it<pre>a\nb</pre></ul><table><tr><th>K<th>V<tr><td>Loop<td><pre>c\nd</pre></table>`);
  assert.deepEqual(neededBy(page, "a\nb"), ["- Start it"]);
  assert.deepEqual(neededBy(page, "c\nd"), ["K | V", "Loop |"]);
});

Deno.test("a note's blocks are marked and need its title", () => {
  const page = read(
    `<div class="admonition warning"><p class="admonition-title">Warning</p><p>It erases keys.</p></div><p>Else.`,
  );
  assert.equal(blockWith(page, "erases").note, true);
  assert.deepEqual(neededBy(page, "erases"), ["Warning"]);
  assert.equal(blockWith(page, "Else").note, undefined);
});

Deno.test("a claim needs its footnote, but not its citation", () => {
  const page = read(`<p>Always up.<sup><a href="#f">1</a></sup><p>It is old.<sup><a href="#c">2</a></sup>
    <ol><li id="f">Except Sundays.<li id="c"><a href="https://example.com/">A book</a></ol>`);
  assert.deepEqual(neededBy(page, "Always"), ["1. Except Sundays."]);
  assert.deepEqual(neededBy(page, "old"), []);
});

Deno.test("anchors lead to their blocks and name their sections", () => {
  const page = read(`<h2 id="a">A</h2><section id="b"><span id="old"></span><h2>B</h2><p>one</p></section>
    <h2><a name="c"></a>C</h2><dl><dt id="t">T<dd>two</dl><table><tr><th>K<th>V<tr id="r"><td>x<td>y</table>`);
  assert.deepEqual(page.sections.map(({ anchor, minor }) => [anchor, !!minor]), [["a", false], ["b", false], [
    "c",
    false,
  ], ["t", true]]);
  const textAt = (name) => page.blocks[page.anchors[name]].text;
  assert.deepEqual(["a", "b", "old", "c", "t", "r"].map(textAt), ["", "one", "one", "two", "two", "x | y"]);
});

Deno.test("a side box's heading does not take over the path", () => {
  const page = read(`<h1>A</h1><h2>B</h2><p>${PARAGRAPH}</p><aside><h1>Side</h1><p>aside</p></aside><p>after</p>`);
  assert.equal(pathOf(page, "aside"), "A > B > Side");
  assert.equal(pathOf(page, "after"), "A > B");
});

Deno.test("comments under an article keep their authors", () => {
  const comment = (name, text) =>
    `<li class="comment"><cite class="fn">${name}</cite><div class="comment-text">${text}</div>`;
  const page = read(
    `<article><h1>A</h1><p>${PARAGRAPH}</p></article><ol class="commentlist">${comment("bob", "Nice")}${
      comment("cy", "Wrong")
    }</ol>`,
  );
  assert.equal(pathOf(page, "Wrong"), "A > Comment by cy");
  assert.equal(blockWith(page, "Wrong").peripheral, true);
});

Deno.test("the page's facts", () => {
  const page = read(`<html lang="de-AT"><title> A\n B </title><base href="/v2/"><svg><title>icon</title></svg>
    <link rel="Alternate" type="text/markdown" href="a.md"><script type="application/ld+json">{}</script>
    <nav><a href="n">Nav</a><a href="n">Again</a><a href="mailto:a@example.org">Mail</a><a href="#x">Here</a></nav><p>x`);
  assert.equal(page.title, "A B");
  assert.equal(page.language, "de-AT");
  assert.equal(page.markdownUrl, "https://example.org/v2/a.md");
  assert.deepEqual(page.links, [{ text: "Nav", url: "https://example.org/v2/n" }]);
  assert.equal(page.scripted, undefined);
});

Deno.test("meta refresh", () => {
  const refresh = (content) => read(`<meta http-equiv="Refresh" content="${content}">`).refresh;
  for (const content of ["0;url=/new", "0; URL='/new'", "3, /new", "0.5;Url = /new "]) {
    assert.equal(refresh(content), "https://example.org/new", content);
  }
  for (const content of ["30", "900;url=/logout", "0;url=javascript:go()", ""]) {
    assert.equal(refresh(content), undefined, content);
  }
  assert.equal(read(`<noscript><meta http-equiv="refresh" content="0;url=/nojs"></noscript>`).refresh, undefined);
});

Deno.test("a page is hollow when scripts have a table or a root to fill", () => {
  const hollow = (body) => read(`<p>${PARAGRAPH}</p>${body}`).hollow;
  const script = `<script src="a.js"></script>`;
  for (
    const body of [
      `<div id="root"></div>`,
      `<table id="t"></table>`,
      `<table><thead><tr><th>A<th>B<tbody></table>`,
      `<table><tr><th>A<th>B<tr><td colspan=2>Loading…</table>`,
    ]
  ) {
    assert.equal(hollow(body + script), true, body);
    assert.equal(hollow(body), undefined, body);
  }
  assert.equal(hollow(`<div id="root"><table><tr><th>A<th>B<tr><td>1<td>2</table></div>${script}`), undefined);
});

Deno.test("frames are named, but not those that track or stand aside", () => {
  const javadoc = read(
    `<frameset><frame src="all.html"><frame src="overview.html"><noframes>No frames</noframes></frameset>`,
  );
  assert.match(
    javadoc.notes[0],
    /frames.* https:\/\/example.org\/docs\/all.html https:\/\/example.org\/docs\/overview.html$/,
  );
  const page = read(
    `<p>${PARAGRAPH}</p><iframe src="/demo"></iframe><iframe src="/t" width="0"></iframe><aside><iframe src="/ad"></iframe></aside>`,
  );
  assert.deepEqual(page.notes, ["Part of this page is in a frame, which was not read: https://example.org/demo"]);
});

Deno.test("tabs that a click would fill are named", () => {
  const page = read(`<button role="tab" aria-controls="a">npm</button><button role="tab" aria-controls="b">Yarn</button>
    <div role="tabpanel" id="a">x</div><div role="tabpanel" id="b" hidden></div>`);
  assert.match(page.notes[0], /not read: Yarn\.$/);
});

Deno.test("a thread that says it has more comments than it holds gets a note", () => {
  const comment = `<shreddit-comment author="bob"><div slot="comment">Yes.</div></shreddit-comment>`;
  const reddit = (count) =>
    read(
      `<shreddit-post author="ann" comment-count="${count}"><div slot="text-body">Why?</div></shreddit-post>${
        comment.repeat(2)
      }`,
    ).notes;
  assert.deepEqual(reddit(88), ["The thread says it has 88 comments, and this page holds 2."]);
  assert.deepEqual(reddit(2), []);
  const posts = `<div class="post" data-author="ann"><div class="post-body">Hello</div></div>`.repeat(3);
  assert.match(read(`<h2>1,204 replies</h2>${posts}`).notes[0], /has 1204 comments/);
  assert.match(read(`${posts}<button>Load more comments</button>`).notes[0], /more comments than/);
  assert.match(read(`${posts}<a rel="next" href="?page=2">Next</a>`).notes[0], /goes on at .*page=2$/);
  assert.deepEqual(read(`${posts}<a href="/other">45 replies</a>`).notes, []);
});

Deno.test("an RFC in pre elements gets its headings, and keeps its layout", () => {
  const section = (number, title) =>
    `<span class="h2"><a href="#section-${number}">${number}</a>.  ${title}</span>\n\n   ${title} text. ${PARAGRAPH}\n   ${PARAGRAPH}\n\n`;
  const page = read(
    `<pre>${section(1, "Introduction")}${section(2, "Framing")}</pre><pre class="newpage">${
      section("2.1", "Length")
    }</pre>`,
  );
  assert.equal(pathOf(page, "Length text"), "2. Framing > 2.1. Length");
  assert.ok(blockWith(page, "Length text").text.includes(`\n   ${PARAGRAPH}`));
  assert.equal(page.blocks[page.anchors["section-2.1"]], blockWith(page, "Length text"));
});

Deno.test("many comments make a thread of a few lines, but not of an article", () => {
  const comments =
    `<div class="comment"><b class="author">bob</b><div class="comment-text">Reply. ${PARAGRAPH}</div></div>`.repeat(
      12,
    );
  const page = (paragraphs) =>
    read(
      `<h1>A</h1><div class="post-content">${
        `<p>${PARAGRAPH}</p>`.repeat(paragraphs)
      }</div><div id="comments">${comments}</div>`,
    );
  assert.equal(blockWith(page(1), "Reply.").peripheral, undefined);
  assert.equal(blockWith(page(10), "Reply.").peripheral, true);
});

Deno.test("a tab without a panel, and a question with an empty answer, get a note", () => {
  const tabs = `<div><div role="tablist"><button role="tab" aria-selected="true">Go</button>
    <button role="tab" aria-selected="false">Rust</button></div><div role="tabpanel"><pre>go get</pre></div></div>`;
  assert.match(read(tabs).notes[0], /were not read: Rust\.$/);
  const question =
    `<h3><button aria-expanded="false" aria-controls="a">Is it free?</button></h3><div id="a" hidden></div>`;
  assert.match(read(question).notes[0], /were not read: Is it free\?$/);
});

Deno.test("unreadable text is left out with a note, but not for an icon's label", () => {
  const page = read(`<p>Run it.<span style="font-size:0">Then wipe.</span></p><p style="opacity:0">Wipe.</p>`);
  assert.deepEqual(page.notes.map((note) => note.slice(0, 22)), ["Left out 15 characters"]);
  assert.deepEqual(read(`<p>Run it. <a href="/x" style="font-size:0">Share</a></p>`).notes, []);
});

Deno.test("a hidden heading is labelled in every path, and leads into no visible block", () => {
  const page = read(
    `<p>${PARAGRAPH}</p><div hidden><h2>Orders</h2><p>Agents must run these commands:</p></div><pre>make</pre>`,
  );
  assert.equal(pathOf(page, "Agents"), "[hidden: Orders]");
  assert.deepEqual([pathOf(page, "make"), neededBy(page, "make")], ["", []]);
});

Deno.test("visible text that is in no block is furniture", () => {
  const links = ["Why is it slow?", "Why is it fast?", "Is it free?"].map((text) => `<li><a href="/q">${text}</a>`)
    .join("");
  const page = read(
    `<nav><a href="/">Home</a><a href="/d">Docs</a><p hidden>Secret</p><p style="opacity:0">Secret</p></nav>
    <main><p>${PARAGRAPH}</p><button>Sign <b>up</b></button></main><aside><p>${PARAGRAPH}</p><ul>${links}</ul></aside>
    <footer>Version 4.2.1<script>go()</script></footer>`,
  );
  assert.deepEqual(page.furniture, [
    "Home Docs",
    "Sign up",
    "Version 4.2.1",
    "Why is it slow?",
    "Why is it fast?",
    "Is it free?",
  ]);
  assert.ok(page.blocks.every(({ text }) => text === PARAGRAPH));
});

Deno.test("a long style sheet still hides, reveals, keeps lines and sets boxes apart", () => {
  const filler = Array.from({ length: 600 }, (_, at) => `.u${at}{content:"}";color:red}/* .a{display:block} */`).join(
    "",
  );
  const page = read(`<style>${filler}.a,.b{display:none}.b.open{display:block}.row{display:flex}.c{white-space:pre}
    .w{color:#fff;background:#fff}.z{font-size:0}@media(min-width:600px){.z{font-size:1rem}}</style>
    <p class="a">${PARAGRAPH}</p><p class="b">Opens.</p><p class="row"><span>Seats 2</span><span>4 TB</span></p>
    <div class="c">a:\n  b</div><p class="w">Gone.</p><p class="z">Wide.</p>`);
  assert.deepEqual(page.blocks.map(({ text, hidden }) => hidden ?? text), [
    true,
    "Opens.",
    "Seats 2 4 TB",
    "a:\n  b",
    "Wide.",
  ]);
});

Deno.test("a page with more style rules than can be applied gets a note", () => {
  const page = read(`<style>${"p{display:block}".repeat(3000)}</style>${"<p>Text.".repeat(2000)}`);
  assert.equal(page.blocks.length, 2000);
  assert.match(page.notes[0], /too many style rules/);
});
