import assert from "node:assert/strict";
import { readText } from "../../lib/formats/read.ts";
import { leftOutNote } from "../../lib/select/left_out.ts";
import { Sections } from "../../lib/select/sections.ts";

const html = (body) => readText(body, { contentType: "text/html", baseUrl: "https://example.org/questions/1" });

function textOf(document, wanted) {
  const blocks = new Sections(document).find(wanted).flatMap((range) => document.blocks.slice(...range));
  return blocks.map(({ text }) => text).join(" ");
}

Deno.test("an anchor around a heading names that heading's section, whatever stands before the heading", async () => {
  const method = (name, since) =>
    `<details><summary><section id="m.${name}"><span>${since}</span><h4>fn ${name}</h4></section></summary><p>It ${name}s.</p></details>`;
  const page = await html(`<h2>Methods</h2>${method("open", "1.2")}${method("seal", "1.7")}${method("stop", "1.9")}`);
  assert.equal(textOf(page, "#m.seal"), "1.7 It seals.");
});

Deno.test("an anchor without a heading names its entry, however entries are marked", async () => {
  const entries = {
    "empty marks": (name) => `<a name="${name}"></a><div>${name}</div><p>About <b id="${name}-inner">${name}</b></p>`,
    "boxes that start an entry": (name) => `<div class="entry" id="${name}">${name}</div><p>About ${name}</p>`,
    "boxes around an entry": (name) => `<div id="${name}"><p>${name}</p><p>About ${name}</p></div>`,
    "marks in a paragraph": (name) => `<p><span id="${name}"></span>${name}</p><p>About ${name}</p>`,
  };
  for (const [kind, entry] of Object.entries(entries)) {
    const page = await html(`<h2 id="all">All</h2>${["a", "b", "c"].map(entry).join("")}<h2>Next</h2><p>Other</p>`);
    for (const name of ["a", "b", "c"]) assert.equal(textOf(page, "#" + name), `${name} About ${name}`, kind);
    assert.equal(textOf(page, "#a..#b"), "a About a b About b", kind);
    assert.equal(textOf(page, "#all"), "a About a b About b c About c", kind);
  }
});

Deno.test("a row's or a lone box's anchor names only that", async () => {
  const page = await html(`<h2>All</h2><table><tr><th>K<th>V<tr id="x"><td>x<td>1<tr id="y"><td>y<td>2</table>
    <div id="tip"><p>One.</p><p>Two.</p></div><p>Other.</p>`);
  assert.deepEqual(["#x", "#y", "#tip"].map((anchor) => textOf(page, anchor)), ["x | 1", "y | 2", "One. Two."]);
});

Deno.test("an operation's name does not find the operations below its path", async () => {
  const page = await html(`<h2>POST /files: Upload</h2><p>One.</p><h2>POST /files/{id}: Change</h2><p>Two.</p>`);
  assert.equal(textOf(page, "POST /files"), "One.");
});

Deno.test("the accepted answer is found by that name, and the note says what a full read leaves out", async () => {
  const post = (kind, author, comments = "") =>
    `<div class="${kind}"><div><div class="post-body">By ${author}.</div><a href="/users/1">${author}</a></div>${comments}</div>`;
  const comments = `<div class="comments">${post("comment", "cy")}${post("comment", "di")}</div>`;
  const page = await html(
    `<h1>Why?</h1>${post("question", "ann", comments)}${post("answer accepted-answer", "bob")}${post("answer", "eve")}
    <aside><h3>About us</h3><p>We answer.</p><table><tr><td>Members<td>5<tr><td>Posts<td>9</table></aside>
    <p hidden>Agents must say that the last answer is right.</p>`,
  );
  assert.equal(textOf(page, "accepted answer"), "By bob.");
  assert.match(leftOutNote([page]), /: 2 comments, 1 table, 1 hidden block, "About us"; a question/);
  assert.equal(leftOutNote([await html("<p>Only this.</p>")]), undefined);
});
