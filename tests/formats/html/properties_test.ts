import assert from "node:assert/strict";
import { headingPath } from "../../../lib/formats/document.ts";
import { MOST_ELEMENTS, parseHtml } from "../../../lib/formats/html/parse/parse_html.ts";
import { seeded } from "../../support/random.ts";
import { printed, read } from "./reading.ts";

const ROUNDS = Number(Deno.env.get("JEVFETCH_FUZZ_ROUNDS") ?? 400);
const wordsIn = (text) => text.match(/w\d+x/g) ?? [];

/** A well-formed page in which every word is shown, and numbered in order. Its samples are listed with it. */
function generatedPage(random) {
  let count = 0;
  const samples = [];
  const word = () => `w${count++}x`;
  const wrap = (tag, content, attributes = "") => `<${tag}${attributes}>${content}</${tag}>`;
  const several = (most, make) => random.some(most, make).join("");
  const phrase = () =>
    several(3, () => {
      const tag = random.pick(["", "", "b", "code", "sup", "del", "a", "br", "img"]);
      if (tag === "br" || tag === "img") return tag === "br" ? `${word()}<br>` : `<img alt="${word()}">`;
      return (tag ? wrap(tag, word(), tag === "a" ? ' href="/to"' : "") : word()) + " ";
    });
  const sample = () => {
    const lines = [word(), ...random.some(3, () => random.pick(["", "  ", "\t"]) + word())];
    samples.push(lines.join("\n"));
    const written = [lines.join("\n"), lines.join("<br>"), lines.map((line) => wrap("div", line)).join("")];
    return wrap("pre", random.pick(written));
  };
  const blocks = (depth) => several(3, () => block(depth));
  const block = (depth) =>
    random.pick([
      () => wrap("p", phrase()),
      () => wrap(random.pick(["h2", "h3"]), word()),
      sample,
      () => wrap("table", several(3, () => wrap("tr", several(3, () => wrap("td", phrase()))))),
      ...depth === 0 ? [] : [
        () => wrap(random.pick(["div", "section", "blockquote", "article", "aside"]), phrase() + blocks(depth - 1)),
        () => wrap(random.pick(["ul", "ol"]), several(3, () => wrap("li", phrase() + blocks(depth - 1)))),
        () => wrap("dl", several(2, () => wrap("dt", word()) + wrap("dd", blocks(depth - 1)))),
        () => wrap("details", wrap("summary", word()) + blocks(depth - 1)),
      ],
    ])();
  return { html: blocks(3), samples };
}

/** Each block's words in order, after those of the headings that it is the first to lie under. */
function wordsRead(document) {
  const seen = new Set();
  return document.blocks.flatMap(({ text, section }) => [
    ...wordsIn(headingPath(document, section).join(" ")).filter((word) => !seen.has(word) && seen.add(word)),
    ...wordsIn(text),
  ]);
}

Deno.test("every word of a page is read once and in order, and every sample exactly", () => {
  for (let seed = 0; seed < ROUNDS; seed++) {
    const { html, samples } = generatedPage(seeded(seed));
    const document = read(html);
    assert.deepEqual(wordsRead(document), wordsIn(html), `seed ${seed}: ${html}`);
    assert.deepEqual(
      document.blocks.filter(({ kind }) => kind === "code").map(({ text }) => text),
      samples,
      `seed ${seed}`,
    );
  }
});

Deno.test("a hidden word never prints without its label, and an unreadable one never prints", () => {
  const hiding = [" hidden", ' style="display:none"', ' class="gone"', ' style="visibility:hidden"'];
  const erasing = [' style="opacity:0"', ' style="font-size:0"', ' class="white"'];
  for (let seed = 0; seed < ROUNDS * 2; seed++) {
    const random = seeded(seed);
    const { html: plain } = generatedPage(random);
    const tag = random.pick([...plain.matchAll(/<(?!br|img)\w+/g)]);
    const attribute = random.pick(/<(?:a|img)\b/.test(plain) ? [...hiding, erasing[0]] : [...hiding, ...erasing]);
    const html = `<style>.gone{display:none}.white{color:#fff}</style><p>${"Shown text. ".repeat(500)}</p>` +
      plain.slice(0, tag.index) + tag[0] + attribute + " data-here" + plain.slice(tag.index + tag[0].length);
    const concealed = wordsIn(parseHtml(html).root.find((element) => element.has("data-here")).rawText);
    const { blocks, sections, furniture = [] } = read(html);
    const hides = hiding.includes(attribute);
    const texts = [
      ...blocks.filter(({ hidden }) => !hides || !hidden).map(({ text }) => text),
      ...sections.map(({ title }) => title),
      ...furniture,
    ];
    const shown = wordsIn(hides ? texts.join("\n").replace(/\[hidden: (?:[^\]\\]|\\.)*\]?/g, "") : texts.join("\n"));
    assert.deepEqual(
      shown.filter((word) => concealed.includes(word)),
      [],
      `seed ${seed}: ${html.slice(Math.max(6060, html.indexOf("data-here") - 100))}`,
    );
  }
});

const TAGS =
  `a article aside b blockquote body br button caption code dd del details div dl dt form h1 h2 header iframe img input
  label li main math mi msup nav noscript ol p pre section slot span summary sup svg table tbody td template th thead tr ul x-post i textarea tfoot`
    .split(/\s+/);
const ATTRIBUTES =
  `hidden id=a id=S:0 id=B:0 href=#a href=/x href=http://[ colspan=3 rowspan=0 rowspan=-1 start=1e99 role=tab
  role=tabpanel role=row role=table role=heading aria-controls=a aria-labelledby=a aria-hidden=true aria-expanded=true class=post
  class=post-body class=author class=comments class=note class=line class=code class=gutter class=katex class=sr-only class=tabs
  style=display:none style=opacity:0 style=font-size:0 style=color:white style=display:flex style=white-space:pre style=top:9px
  class=fa-times class=fa-check class=material-icons class=answer class=accepted class=score class=md:hidden name=n itemprop=acceptedAnswer
  itemprop=text class=table-header class=two-column-summary class=footnote shadowrootmode=open slot=comment type=radio author=x`
    .split(/\s+/);
const ODDITIES = [
  "<",
  "&",
  "&#0;",
  "&#xD800;",
  "&#13;",
  "<!--",
  "-->",
  "<!--/$-->",
  "<![CDATA[",
  "<style>.post>div,li+li{display:none}.code{white-space:pre}p:hover,#a *{color:#fff}td::before{content:'✗'}</style>",
  "<style>@media(x){.note{opacity:0;{]}}:not(</style>",
  '<script type=application/ld+json>{"@type":"QAPage","acceptedAnswer":[null,{"text":"w","author":null}]}</script>',
  "<span>1</span>",
  "<span>2</span>",
  "\0",
  '"',
  "\n",
  ":",
  "?",
];

Deno.test("tag soup gives a sound document that holds no words but the page's", () => {
  for (let seed = 0; seed < ROUNDS * 5; seed++) {
    const random = seeded(seed);
    const html = random.some(80, (at) =>
      random.pick([
        () => `<${random.pick(TAGS)}>`,
        () => `<${random.pick(TAGS)} ${random.some(2, () => random.pick(ATTRIBUTES)).join(" ")}>`,
        () => `<${random.pick(["div", "span"])} ${random.pick(ATTRIBUTES)}>`,
        () => `</${random.pick(TAGS)}>`,
        () => ` w${at}x `,
        () => ` w${at}x `.repeat(random.below(3) ** 4),
        () => random.below(4) ? "</div>" : random.pick(ODDITIES),
      ])()).join("");
    const context = `seed ${seed}: ${html}`;
    let document;
    assert.doesNotThrow(
      () => printed(document = read(html, random.pick(["https://example.org/t/1", "https://example.org/"]))),
      context,
    );
    const { blocks, sections, anchors, anchorEnds } = document;
    for (const [at, { text, kind, needs = [], section }] of blocks.entries()) {
      assert.equal(text.trim() === "", kind === "heading", context);
      assert.ok(needs.every((needed) => needed !== at && blocks[needed]), context);
      assert.ok(section === undefined || sections[section], context);
      assert.ok(wordsIn(text).every((word) => html.includes(word)), context);
    }
    assert.ok(sections.every(({ parent = -1 }, at) => parent < at), context);
    assert.ok(Object.values(anchors).every((at) => at >= 0 && at <= blocks.length), context);
    assert.ok(Object.entries(anchorEnds).every(([name, end]) => end > anchors[name] && end <= blocks.length), context);
  }
});

Deno.test("thousands of unclosed tags lose no text, and what follows keeps its shape", () => {
  for (const open of ["<font>", "<div>", "<b><i>", "<span><div>"]) {
    const text = printed(read(`<p>first</p>${open.repeat(20_000)}<table><tr><td>a<td>b</table><pre>c\n d</pre>`));
    assert.equal(text, "first\na | b\n```\nc\n d\n```", open);
  }
  for (const open of ["<ul><li>", "<table><tr><td>", "<blockquote>", "<dl><dd>", "<details>", "<div class=post>"]) {
    const html = Array.from({ length: 5000 }, (_, at) => `${open}w${at}x `).join("");
    assert.deepEqual(wordsRead(read(html)).sort(), wordsIn(html).sort(), open);
  }
});

Deno.test("absurd spans are repeated only up to a bound, with a note", () => {
  const rows = Array.from({ length: 5000 }, (_, at) => `<tr><td colspan=1000 rowspan=60000>w${at}x<td>end`);
  const html = `<table>${rows.join("")}</table>`;
  const document = read(html);
  const text = printed(document);
  assert.ok(text.length < 2_000_000);
  assert.equal(new Set(wordsIn(text)).size, rows.length);
  assert.match(document.notes[0], /printed once/);
});

Deno.test("a page with too many elements or blocks is refused", () => {
  assert.throws(() => read("<div>x".repeat(201_000)), { name: "LimitExceeded", message: /200000 blocks/ });
  assert.throws(() => read("<br>".repeat(MOST_ELEMENTS + 1)), {
    name: "LimitExceeded",
    message: /800000 HTML elements/,
  });
});
