import assert from "node:assert/strict";
import { folderWith, run } from "../support/run.ts";
import { serve, typed } from "../support/serve.ts";

const FILLER = ["fonts", "colours", "plugins", "logging", "themes", "backups"].map((topic) =>
  `<h2>${topic}</h2>` + Array.from(
    { length: 8 },
    (_, n) =>
      `<p>Part ${n} of the notes on ${topic} lists the settings for ${topic}, with an example of each. It also
      says which release first had them, and where the files that belong to them are kept on every platform.</p>`,
  ).join("")
).join("");

export const QUESTION = "How long until a request times out?";
export const ANSWER = "A request times out after 45 seconds.";

function pdfSaying(text) {
  const content = `BT /F 12 Tf 72 720 Td (${text}) Tj ET`;
  return `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>> endobj
4 0 obj <</Length ${content.length}>> stream\n${content}\nendstream endobj
5 0 obj <</Type/Font/Subtype/Type1/BaseFont/Helvetica>> endobj
trailer <</Root 1 0 R>>
%%EOF`;
}

/** A site that gives ANSWER as a long page, as a PDF and from a script. */
export function serveAnswer() {
  return serve({
    "/": `<!doctype html><title>Manual</title><main><h1>Manual</h1>${FILLER}<h2>Limits</h2><p>${ANSWER}</p></main>`,
    "/manual.pdf": typed("application/pdf", pdfSaying(ANSWER)),
    "/app": `<!doctype html><div id=root></div><script>root.textContent = atob("${btoa(ANSWER)}")</script>`,
  });
}

const SOURCES = {
  "billing.py":
    "import math\n\n\nclass Ledger:\n    def refund_invoice(self, total):\n        return math.floor(total)\n",
  "mail.ts": "export const port = 25;\n\nexport function sendNewsletter(to: string) {\n  return to.trim();\n}\n",
  "image.go": "package image\n\nfunc ResizeThumbnail(width int) int {\n\treturn width / 2\n}\n",
};

/** Runs, as steps of a test, a job for each part that the program loads on demand. `options` are those of `run`. */
export async function runEveryJob(t, options) {
  await using site = serveAnswer();
  const expect = (name, args, patterns, cwd) =>
    t.step(name, async () => {
      const { code, stdout, stderr } = await run(args, { cwd, ...options });
      assert.equal(code, 0, stderr + stdout);
      for (const pattern of patterns) assert.match(stdout, new RegExp(pattern, "m"));
    });
  await expect("a page, with the encoder", [site.url, QUESTION], ["^# judge: local", ANSWER]);
  await expect("a PDF", [`${site.url}/manual.pdf`, QUESTION], [ANSWER]);
  await expect("a page built by JavaScript", [`${site.url}/app`, QUESTION], [ANSWER]);
  const repository = folderWith(SOURCES);
  // Only a parser gives a declaration its name.
  for (
    const [language, question, name] of [
      ["Python", "refund an invoice", "Ledger.refund_invoice"],
      ["TypeScript", "send the newsletter", "sendNewsletter"],
      ["Go", "resize a thumbnail", "ResizeThumbnail"],
    ]
  ) await expect(language, ["grep", question, "--json"], [`"name":"${name}"`], repository);
}
