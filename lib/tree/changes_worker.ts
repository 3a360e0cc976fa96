import { serveThread } from "../io/thread.ts";
import { changedFolders, type KeptListing } from "./kept_listing.ts";
import { seesTimesOfChange } from "./stamp.ts";
import { unpackTable } from "./table.ts";

/** A packed listing to check, with the counter that shares out its rows. */
export interface CheckRequest {
  bytes: Uint8Array;
  nextRow: Int32Array;
  /** What `seesTimesOfChange` says in the other thread. If this one differs, so would every stamp. */
  seesTimes: boolean;
}

serveThread(({ bytes, nextRow, seesTimes }: CheckRequest) => {
  const kept: KeptListing = unpackTable(bytes);
  return seesTimesOfChange(kept.rest.root) === seesTimes ? changedFolders(kept, nextRow) : [];
});
