import { gunzipSync } from "node:zlib";

/** A question about a saved page. It is answered when the output holds every fragment of `answers`. */
export interface PageCase {
  id: string;
  page: string;
  question: string;
  answers: string[];
  kind: string;
  /** What a caller might pass as `--expect`. */
  expect?: string;
}

const TYPES: Record<string, string> = { md: "text/markdown", txt: "text/plain", json: "application/json" };

export function readJsonLines<T>(path: string): T[] {
  return Deno.readTextFileSync(path).trim().split("\n").map((line) => JSON.parse(line));
}

/** The questions of a data folder that have an answer. */
export function answerableCases(folder: string): PageCase[] {
  return readJsonLines<PageCase>(`${folder}/cases.jsonl`).filter(({ answers }) => answers.length > 0);
}

/** Serves a data folder's `pages/<name>.gz` at `/<name>` on loopback, and `extra` beside them. */
export function servePages(folder: string, extra: Record<string, string> = {}): { url: string } & AsyncDisposable {
  const bodies = new Map<string, BodyInit>(Object.entries(extra));
  for (const { name } of Deno.readDirSync(`${folder}/pages`)) {
    bodies.set(name.replace(/\.gz$/, ""), new Uint8Array(gunzipSync(Deno.readFileSync(`${folder}/pages/${name}`))));
  }
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const name = new URL(request.url).pathname.slice(1);
    const type = TYPES[name.split(".").at(-1)!] ?? "text/html";
    return new Response(bodies.get(name), {
      status: bodies.has(name) ? 200 : 404,
      headers: { "content-type": `${type}; charset=utf-8` },
    });
  });
  return { url: `http://127.0.0.1:${server.addr.port}`, [Symbol.asyncDispose]: () => server.shutdown() };
}

/** The sets' normal form: no link targets, NFKC, lower case, letters and digits only. */
export function normalForm(text: string): string {
  return text.replace(/\]\([^()\s]+\)/g, "").normalize("NFKC").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

export function holdsAnswer(output: string, { answers }: Pick<PageCase, "answers">): boolean {
  const text = normalForm(output);
  return answers.every((answer) => text.includes(normalForm(answer)));
}
