import { Buffer } from "node:buffer";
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
}

/** Serves each case and checks the text that reading it in full gives. */
export async function reportFidelity(cases: FidelityCase[]): Promise<void> {
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const served = cases[Number(new URL(request.url).pathname.slice(1))];
    if (!served) return new Response(null, { status: 404 });
    return new Response(served.body ?? Buffer.from(served.base64!, "base64"), {
      headers: { "content-type": served.type },
    });
  });
  const passed: boolean[] = [];
  for (const [at, { id, has, lacks }] of cases.entries()) {
    const { text } = await fetchRelevant(`http://127.0.0.1:${server.addr.port}/${at}`, [], {
      full: true,
      allowPrivate: true,
      cache: false,
    });
    const faults = [...has.filter((part) => !text.includes(part)), ...lacks.filter((part) => text.includes(part))];
    if (faults.length > 0) console.log(`${id} fails on ${JSON.stringify(faults)}`);
    passed.push(faults.length === 0);
  }
  console.log(`Fidelity: ${share(passed)}`);
}
