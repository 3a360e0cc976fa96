// Our tree builder leaves out parts of the HTML standard. On generated documents, with the mistakes that pages make, it
// must still put every word in the order, and inside the elements, that parse5 does.
import assert from "node:assert/strict";
import { parse } from "parse5";
import { parseHtml } from "../../../lib/formats/html/parse/parse_html.ts";
import { seeded } from "../../support/random.ts";

const ROUNDS = Number(Deno.env.get("JEVFETCH_FUZZ_ROUNDS") ?? 400);
const BLOCKS = /^(?:p|div|section|blockquote|ul|ol|li|dl|dt|dd|table|caption|tr|td|th|h[1-6]|pre|details|summary)$/;
const OPTIONAL_END = /^(?:p|li|dt|dd|td|th|tr|tbody|thead|caption)$/;

/** Each word with the path of the elements around it that `counts`. Those that hold words are numbered in order. */
function placesOf(root, view, counts) {
  const numbers = new Map();
  const step = (node) => view(node).tag + (numbers.get(node) ?? numbers.set(node, numbers.size).get(node));
  const visit = (node, path) => {
    const { text, tag, children } = view(node);
    if (tag === "script") return [];
    if (text !== undefined) return (text.match(/w\d+x/g) ?? []).map((word) => `${path.map(step).join("/")} ${word}`);
    // The standard nests a heading in an unclosed one where it reopens a `b` between them. We always end the first.
    const outer = tag === "h2" && path.length > 0 && view(path.at(-1)).tag === "h2" ? path.slice(0, -1) : path;
    return children.flatMap((child) => visit(child, tag && node !== root && counts(tag) ? [...outer, node] : path));
  };
  return visit(root, []);
}

function compare(html, counts, seed) {
  const ours = (node) => typeof node === "string" ? { text: node } : node;
  const theirs = (node) => ({ text: node.value, tag: node.tagName, children: node.childNodes ?? [] });
  assert.deepEqual(
    placesOf(parseHtml(html).root, ours, counts),
    placesOf(parse("<!doctype html><body>" + html), theirs, counts),
    `seed ${seed}: ${html}`,
  );
}

/** A valid document. `slip` may spoil any end tag, and `stray` may add something between any two elements. */
function generated(random, slip = (tag) => `</${tag}>`, stray = () => "") {
  let count = 0;
  const word = () => ` w${count++}x `;
  const wrap = (tag, make) =>
    `<${random.below(8) ? tag : tag.toUpperCase() + " title='a>b'"}>${make()}${slip(tag)}${stray(word)}`;
  const several = (make) => () => random.some(3, make).join("");
  const phrase = several(() =>
    random.pick([
      word,
      word,
      () => "<br>",
      () => "<!-- <p> -->",
      () => wrap(random.pick(["b", "code", "span", "a", "s"]), word),
    ])()
  );
  const flow = (depth) => several(() => random.below(3) ? block(depth) : phrase());
  const block = (depth) =>
    random.pick([
      () => wrap(random.pick(["p", "p", "h2", "pre"]), phrase),
      () => `<script>"<p>${word()}</div>"</script>`,
      () => `<svg><path/><text>${word()}</text></svg>`,
      ...depth === 0 ? [] : [
        () => wrap(random.pick(["div", "section", "blockquote"]), flow(depth - 1)),
        () => wrap(random.pick(["ul", "ol"]), several(() => wrap("li", flow(depth - 1)))),
        () => wrap("dl", several(() => wrap("dt", phrase) + wrap("dd", flow(depth - 1)))),
        () =>
          wrap("table", () =>
            wrap(
              "tbody",
              several(() => wrap("tr", several(() => wrap(random.pick(["td", "th"]), flow(depth - 1))))),
            )),
      ],
    ])();
  return flow(2)();
}

const isBlock = (tag) => BLOCKS.test(tag);

function forEachSeed(name, check) {
  Deno.test(name, () => {
    for (let seed = 0; seed < ROUNDS; seed++) check(seeded(seed), seed);
  });
}

forEachSeed("valid documents give parse5's tree", (random, seed) => {
  compare(generated(random), (tag) => !/^(?:html|body)$/.test(tag), seed);
});

forEachSeed("end tags that may be left out give parse5's blocks", (random, seed) => {
  compare(generated(random, (tag) => OPTIONAL_END.test(tag) && random.below(2) ? "" : `</${tag}>`), isBlock, seed);
});

forEachSeed("missing end tags of any kind give parse5's blocks", (random, seed) => {
  compare(generated(random, (tag) => random.below(6) ? `</${tag}>` : ""), isBlock, seed);
});

forEachSeed("stray end tags, and text between a table's parts, give parse5's blocks", (random, seed) => {
  const strays = [
    "</p>",
    "</div>",
    "</b>",
    "</li>",
    "</td>",
    "</tr>",
    "</span>",
    "</br>",
    "</h3>",
    "</body>",
    "<td>",
    "<hr>",
  ];
  const stray = (word) => random.below(8) ? "" : random.below(3) ? random.pick(strays) : word();
  compare(generated(random, undefined, stray), isBlock, seed);
});
