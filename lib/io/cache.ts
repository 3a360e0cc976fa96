import { join } from "node:path";
import { DRAFT_ENDING, fileInfo, listFolder, readBytes, remove, writeByDraft } from "./files.ts";
import { cacheFolder } from "./folders.ts";
import { joinBytes } from "./read_limited.ts";

/** A bounded folder of entries. Nothing here throws: a damaged or unwritable cache is only a miss. */
export interface Cache {
  read(key: string): Promise<Uint8Array | undefined>;
  write(key: string, value: Uint8Array): Promise<void>;
  readJson<T>(key: string): Promise<T | undefined>;
  writeJson(key: string, value: unknown): Promise<void>;
}

export interface CacheOptions {
  /** Raised whenever the entries' form or meaning changes. */
  version: number;
  maxBytes: number;
  /** False for `--no-cache`: nothing is read or written. */
  enabled?: boolean;
}

/** Each entry starts with its content's SHA-256, to detect damage. */
const DIGEST_BYTES = 32;
/** The folder, beside the caches, for their entries while they are written. */
export const DRAFTS = "drafts";
/** A draft this old was left by a killed run. */
const ABANDONED_AFTER_MS = 60_000;

/** The cache called `name`, a folder of that name under the cache folder. Keys are any strings. */
export function openCache(name: string, { version, maxBytes, enabled = true }: CacheOptions): Cache {
  const home = enabled ? cacheFolder() : undefined;
  const folder = home && join(home, name);
  const pathOf = async (key: string): Promise<string> => join(folder!, await contentHash(`${version}\n${key}`));

  async function read(key: string): Promise<Uint8Array | undefined> {
    if (!folder) return undefined;
    try {
      const entry = readBytes(await pathOf(key));
      const value = entry.subarray(DIGEST_BYTES);
      return (await digest(value)).every((byte, at) => byte === entry[at]) ? value : undefined;
    } catch {
      return undefined;
    }
  }

  async function write(key: string, value: Uint8Array): Promise<void> {
    if (!folder || value.length > maxBytes) return;
    try {
      const entry = joinBytes([await digest(value), value]);
      // Drafts have a folder of their own, which is quick to list, so that every write can remove abandoned ones.
      const drafts = join(home!, DRAFTS);
      writeByDraft(await pathOf(key), entry, drafts);
      evict(drafts, Infinity, DRAFT_ENDING);
      // Listing the folder is slow, so eviction runs at random: on average once per 5% of `maxBytes` written.
      if (Math.random() * maxBytes < sizeOnDisk(entry.length) * 20) evict(folder, maxBytes);
    } catch {
      // The next read is a miss.
    }
  }

  return {
    read,
    write,
    async readJson<T>(key: string): Promise<T | undefined> {
      const value = await read(key);
      return value && JSON.parse(new TextDecoder().decode(value));
    },
    writeJson: (key, value) => folder ? write(key, new TextEncoder().encode(JSON.stringify(value))) : Promise.resolve(),
  };
}

/** The SHA-256 of some content, in hex. */
export async function contentHash(content: Uint8Array | string, algorithm = "SHA-256"): Promise<string> {
  const hash = await digest(typeof content === "string" ? new TextEncoder().encode(content) : content, algorithm);
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function digest(bytes: Uint8Array, algorithm = "SHA-256"): Promise<Uint8Array> {
  return new Uint8Array(await crypto.subtle.digest(algorithm, bytes as Uint8Array<ArrayBuffer>));
}

function sizeOnDisk(bytes: number): number {
  return Math.ceil(bytes / 4096) * 4096;
}

/** Keeps the newest entries that fit. Files whose names `entryName` does not match are left alone. */
export function evict(folder: string, maxBytes: number, entryName = /./): void {
  const entries = listFolder(folder).filter(({ name }) => entryName.test(name)).map(({ name }) => {
    const info = fileInfo(join(folder, name));
    return { name, size: sizeOnDisk(info?.size ?? 0), age: Date.now() - (info?.mtime?.getTime() ?? 0) };
  }).sort((a, b) => a.age - b.age);
  let kept = 0;
  for (const { name, size, age } of entries) {
    kept += size;
    if (DRAFT_ENDING.test(name) ? age > ABANDONED_AFTER_MS : kept > maxBytes) remove(join(folder, name));
  }
}
