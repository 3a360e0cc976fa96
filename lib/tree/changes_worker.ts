import { serveThread } from "../io/thread.ts";
import { changedFolders } from "./kept_listing.ts";
import { unpackTable } from "./table.ts";

serveThread(({ bytes, nextRow }: { bytes: Uint8Array; nextRow: Int32Array }) =>
  changedFolders(unpackTable(bytes), nextRow)
);
