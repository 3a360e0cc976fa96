import { serveThread } from "../io/thread.ts";
import { changedFolders } from "./kept_listing.ts";
import { seesTimesOfChange } from "./stamp.ts";

/** A packed listing to check, with the counter that shares out its rows. */
export interface CheckRequest {
  root: string;
  bytes: Uint8Array;
  nextRow: Int32Array;
  /** What `seesTimesOfChange` says in the other thread. If this one differs, so would every stamp. */
  seesTimes: boolean;
}

serveThread(({ root, bytes, nextRow, seesTimes }: CheckRequest) =>
  seesTimesOfChange(root) === seesTimes ? changedFolders(bytes, nextRow) : []
);
