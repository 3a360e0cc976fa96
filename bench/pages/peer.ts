import { contentHash } from "../../lib/io/cache.ts";
import { packageFile } from "../../lib/io/assets.ts";
import type { StandIn } from "../../tests/support/jev_stand_in.ts";
import { scratchFolder } from "../support/measure.ts";

const TABLE_URL = "https://openaipublic.blob.core.windows.net/encodings/cl100k_base.tiktoken";

export interface Peer {
  command: string[];
  env: Record<string, string>;
}

/** What the build is compared with: an earlier build, or a Python that has jevfetch 0.1.3. */
export type Rival = { baseline: string } | { python: string };

/** How to run the rival with Jev, and with no key. jevfetch 0.1.3 needs a key, so it has one both times. */
export async function rivalPeers(rival: Rival, jev: StandIn): Promise<Record<"withJev" | "keyless", Peer>> {
  if ("baseline" in rival) return peersOf(rival.baseline, jev);
  const upstream = await upstreamPeer(rival.python, jev.url);
  return { withJev: upstream, keyless: upstream };
}

export function peersOf(executable: string, jev: StandIn): Record<"withJev" | "keyless", Peer> {
  return { withJev: { command: [executable], env: jev.env }, keyless: { command: [executable], env: {} } };
}

/** How to run PyPI's jevfetch 0.1.3, installed for `python`, against a stand-in and with no download. */
async function upstreamPeer(python: string, standInUrl: string): Promise<Peer> {
  const { bpe_ranks } = JSON.parse(
    new TextDecoder().decode(await packageFile("@dqbd/tiktoken", "encoders/cl100k_base.json")),
  );
  const table = (bpe_ranks as string).trim().split(" ").slice(2).map((token, rank) => `${token} ${rank}\n`).join("");
  const folder = scratchFolder();
  Deno.writeTextFileSync(`${folder}/${await contentHash(TABLE_URL, "SHA-1")}`, table);
  const launcher =
    `import sys, jevfetch.jev, jevfetch.cli; jevfetch.jev.URL = "${standInUrl}/v1/systemone"; sys.exit(jevfetch.cli.main())`;
  return { command: [python, "-c", launcher], env: { TIKTOKEN_CACHE_DIR: folder, TYPESAFE_API_KEY: "stand-in-key" } };
}
