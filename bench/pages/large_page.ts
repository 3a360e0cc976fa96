import { measure, type Measured, withEmptyHome } from "../support/measure.ts";
import { holdsAnswer, type PageCase } from "../support/page_set.ts";
import { printTable } from "../support/statistics.ts";
import { type Peer, peersOf, rivalPeers } from "./peer.ts";
import { type Contest, labelledStandIn, TIME_COLUMNS, timeRow } from "./speed.ts";

const PAGE_BYTES = 10_000_000;
const NEEDLE: PageCase = {
  id: "needle",
  page: "",
  kind: "named",
  question: "How long is the lighthouse keeper's shift?",
  answers: ["a shift of the lighthouse keeper lasts nine hours"],
};

/** Prints the cost of a 10 MB page, made of the set's pages over and over, with one answer near its start, middle or end. */
export async function reportLargePage({ executable, rival, site, cases }: Contest): Promise<void> {
  const sections: string[] = [];
  for (const page of new Set(cases.map((item) => item.page).filter((name) => name.endsWith(".html")))) {
    const html = await (await fetch(`${site}/${page}`)).text();
    for (const paragraph of html.match(/<(p|pre|h2|h3)\b[^]*?<\/\1>/g) ?? []) sections.push(paragraph);
  }
  const body: string[] = [];
  // The numbers keep the copies apart, so that no cache of answers or vectors helps.
  for (let size = 0; size < PAGE_BYTES; size += body.at(-1)!.length) {
    body.push(sections[body.length % sections.length].replace(/<\/\w+>$/, ` ${body.length}$&`));
  }
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const place = Math.floor(body.length * Number(new URL(request.url).pathname.slice(1)));
    const html = `<main>${body.toSpliced(place, 0, `<p>At night, ${NEEDLE.answers[0]}.</p>`).join("")}</main>`;
    return new Response(html, { headers: { "content-type": "text/html; charset=utf-8" } });
  });
  await using jev = labelledStandIn([NEEDLE]);
  const run = (peer: Peer, place: number): Promise<Measured> =>
    withEmptyHome((home) =>
      measure([...peer.command, `http://127.0.0.1:${server.addr.port}/${place}`, NEEDLE.question], {
        ...home,
        ...peer.env,
      })
    );

  const [theirs, ours] = [await rivalPeers(rival, jev), peersOf(executable, jev)];
  const rows = [];
  for (const [name, way] of [["no key", "keyless"], ["with Jev", "withJev"]] as const) {
    const before = await run(theirs[way], 0.5), runs: Measured[] = [];
    for (const place of [0.01, 0.5, 0.99]) runs.push(await run(ours[way], place));
    const found = runs.filter(({ stdout }) => holdsAnswer(stdout, NEEDLE)).length;
    rows.push([...timeRow(name, runs.map((after) => [before, after])), `${found}/${runs.length}`]);
  }
  printTable(["a 10 MB page", ...TIME_COLUMNS, "answer found"], rows);
}
