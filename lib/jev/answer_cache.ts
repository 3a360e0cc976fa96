import { type Cache, openCache } from "../io/cache.ts";
import type { Endpoint } from "./providers.ts";
import type { Reply } from "./question.ts";

/** An alias such as `jev-latest` can move to a new version at any time, and only a live reply shows that it has. */
const TRUST_ALIAS_MS = 3_600_000;

interface Sighting {
  model: string;
  at: number;
}

/** Earlier replies, served only while the version that gave them is the one that the endpoint answers with. */
export class AnswerCache {
  #cache: Cache;
  #endpoint: Endpoint;
  /** The version that last answered live, in this run or a recent one. */
  #current: Promise<string | undefined>;
  #unsaved = new Map<string, Reply & { at: number } | Sighting>();

  constructor(endpoint: Endpoint, enabled: boolean) {
    this.#endpoint = endpoint;
    this.#cache = openCache("answers", { version: 1, maxBytes: 64 * 1024 * 1024, enabled });
    this.#current = this.#cache.readJson<Sighting>(this.#key("current")).then((seen) =>
      seen && (isRecent(seen) || seen.model === endpoint.model && namesVersion(seen.model)) ? seen.model : undefined
    );
  }

  async read(body: string): Promise<Reply | undefined> {
    // With no version known, as on a first run, nothing is hashed or read before the request goes out.
    if (await this.#current === undefined) return undefined;
    const entry = await this.#cache.readJson<Reply & Sighting>(this.#key(body));
    // Some gateways reply with the alias, which would hide an update for ever.
    return entry && entry.model === await this.#current && (namesVersion(entry.model) || isRecent(entry))
      ? entry
      : undefined;
  }

  /** Holds a live reply until `save`, so that no write delays a request. */
  add(body: string, reply: Reply): void {
    this.#current = this.#current.then((known) => known && reply.model);
    this.#unsaved.set(body, { ...reply, at: Date.now() }).set("current", { model: reply.model, at: Date.now() });
  }

  async save(): Promise<void> {
    const entries = [...this.#unsaved];
    this.#unsaved.clear();
    await Promise.all(entries.map(([name, entry]) => this.#cache.writeJson(this.#key(name), entry)));
  }

  #key(name: string): string {
    return `${this.#endpoint.url}\n${this.#endpoint.model}\n${name}`;
  }
}

function isRecent({ at }: Sighting): boolean {
  return Math.abs(Date.now() - at) < TRUST_ALIAS_MS;
}

function namesVersion(model: string): boolean {
  return /jev-\d+\.\d+/.test(model);
}
