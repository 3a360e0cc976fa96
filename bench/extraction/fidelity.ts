import { Buffer } from "node:buffer";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { fetchRelevant } from "../../mod.ts";
import { share } from "../support/statistics.ts";

export interface FidelityCase {
  id: string;
  /** The Content-Type to serve. */
  type: string;
  body?: string;
  base64?: string;
  has: string[];
  lacks: string[];
  /** A flag and its value, in place of `--full`. */
  args?: string[];
  /** Header lines, sent exactly as written. */
  headers?: string[];
  /** What `/target` serves. */
  target_body?: string;
  /** The status of an empty reply to a request that accepts Markdown. */
  status_if_accept_has_markdown?: number;
}

/** Serves each case and checks the text that reading it gives. `verbose` prints that text too. */
export async function reportFidelity(name: string, cases: FidelityCase[], verbose: boolean): Promise<void> {
  const passed: boolean[] = [];
  for (const one of cases) {
    const { text, faults } = await check(one);
    if (faults.length > 0) console.log(`${one.id} fails on ${JSON.stringify(faults)}`);
    if (verbose) console.log(`--- ${one.id}\n${text}\n`);
    passed.push(faults.length === 0);
  }
  console.log(`Fidelity, ${name}: ${share(passed)}`);
}

async function check(one: FidelityCase): Promise<{ text: string; faults: string[] }> {
  // An HTTP server would tidy the header lines, so replies are written to the socket.
  const server = createServer((socket) => {
    socket.on("error", () => {}).once("data", (request) => socket.end(replyTo(request.toString(), one)));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/page`;
  const mode = one.args ? { [one.args[0].slice(2)]: one.args[1] ?? true } : { full: true };
  const { text, error } = await fetchRelevant(url, [], { ...mode, allowPrivate: true, cache: false })
    .finally(() => server.close());
  if (error) {
    // The runtime refuses some headers, and the set accepts an error that says so.
    const excused = /^http-(?:untidy|many)-header/.test(one.id) && /\bheaders?\b/i.test(error) && !/reach/.test(error);
    return { text: error, faults: excused ? [] : [error] };
  }
  const lacking = one.has.filter((part) => !text.includes(part));
  return { text, faults: [...lacking, ...one.lacks.filter((part) => text.includes(part))] };
}

function replyTo(request: string, one: FidelityCase): Buffer {
  const reply = (status: number, body: Buffer, headers: string[] = []) => {
    const lines = [`HTTP/1.1 ${status} -`, `Content-Type: ${one.type}`, `Content-Length: ${body.length}`, ...headers];
    return Buffer.concat([Buffer.from([...lines, "Connection: close", "", ""].join("\r\n")), body]);
  };
  const path = request.split(" ")[1];
  if (path === "/target" && one.target_body) return reply(200, Buffer.from(one.target_body));
  if (path !== "/page") return reply(404, Buffer.of());
  const refusal = /^accept:.*markdown/im.test(request) && one.status_if_accept_has_markdown;
  if (refusal) return reply(refusal, Buffer.of());
  return reply(200, one.base64 ? Buffer.from(one.base64, "base64") : Buffer.from(one.body!), one.headers);
}
