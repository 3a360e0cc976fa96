import { type Cache, openCache } from "../io/cache.ts";
import type { Endpoint } from "../settings/jev_providers.ts";
import type { Reply } from "./question.ts";

/** An alias such as `jev-latest` can move to a new version at any time, and only a live reply shows that it has. */
const TRUST_SIGHTING_MS = 5 * 60_000;
/** Some gateways reply with the alias, so that nothing shows an update. */
const TRUST_UNVERSIONED_MS = 60 * 60_000;

interface Sighting {
  model: string;
  at: number;
}

/** Earlier replies, served only while the version that gave them is the one that the endpoint answers with. */
export class AnswerCache {
  #cache: Cache;
  #endpoint: Endpoint;
  /** Whether any earlier run saved a reply from this endpoint. */
  #hasEntries: Promise<boolean>;
  /** The version that last answered live, in this run or a recent one. */
  #current?: string;
  #unsaved = new Map<string, Reply & Sighting | Sighting>();

  constructor(endpoint: Endpoint, enabled: boolean) {
    this.#endpoint = endpoint;
    this.#cache = openCache("answers", { version: 1, maxBytes: 64 * 1024 * 1024, enabled });
    this.#hasEntries = this.#cache.readJson<Sighting>(this.#key("current")).then((seen) => {
      const isPinned = seen?.model === endpoint.model && namesVersion(endpoint.model ?? "");
      if (seen && (isPinned || isWithin(seen, TRUST_SIGHTING_MS))) this.#current = seen.model;
      return seen !== undefined;
    });
  }

  /** An earlier reply to this request. It may be used only if `isCurrent`. */
  async read(body: string): Promise<Reply | undefined> {
    // On a first run, nothing is hashed or read before the request goes out.
    if (!await this.#hasEntries) return undefined;
    const entry = await this.#cache.readJson<Reply & Sighting>(this.#key(body));
    return entry && (namesVersion(entry.model) || isWithin(entry, TRUST_UNVERSIONED_MS)) ? entry : undefined;
  }

  isCurrent({ model }: Reply): boolean {
    return model === this.#current;
  }

  /** Holds a live reply until `save`, so that no write delays a request. */
  add(body: string, reply: Reply): void {
    this.#current = reply.model;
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

function isWithin({ at }: Sighting, ms: number): boolean {
  return Math.abs(Date.now() - at) < ms;
}

function namesVersion(model: string): boolean {
  return /jev-\d+\.\d+/.test(model);
}
