// The executable's first module, in every thread. The build writes archive_place.js beside it.
import { Buffer } from "node:buffer";
import Module from "node:module";
import { isAbsolute } from "node:path";
import process from "node:process";
import { archiveOffset, archivePath } from "./archive_place.js";

// Bundled npm packages expect Node's globals.
globalThis.Buffer ??= Buffer;
globalThis.process ??= process;
globalThis.global ??= globalThis;
globalThis.__filename = Deno.execPath();
globalThis.__dirname = __filename.replace(/[\\/][^\\/]*$/, "");

// Some also try to require optional packages. The bundle's nominal place is a temporary folder, so that search would
// reach /tmp/node_modules, where any user of the machine can put code.
const resolveFilename = Module._resolveFilename;
Module._resolveFilename = (name, ...rest) => {
  if (Module.builtinModules.includes(name.replace(/^node:/, "")) || isAbsolute(name)) {
    return resolveFilename(name, ...rest);
  }
  throw Object.assign(new Error(`Cannot find module '${name}'`), { code: "MODULE_NOT_FOUND" });
};

// Opened at once, so that a running server keeps its own assets when an upgrade replaces the file.
const [archive, backgroundArchive] = [Deno.openSync(archivePath), Deno.openSync(archivePath)];
let index, dataOffset;

function readAt(offset, length) {
  const bytes = new Uint8Array(length);
  archive.seekSync(offset, Deno.SeekMode.Start);
  for (let filled = 0; filled < length;) {
    const count = archive.readSync(bytes.subarray(filled));
    if (count === null) throw new Error("The executable is cut short.");
    filled += count;
  }
  return bytes;
}

// Reads the format that archive.ts writes.
function entryFor(name) {
  if (!index) {
    const indexLength = new DataView(readAt(archiveOffset, 4).buffer).getUint32(0);
    index = new Map(JSON.parse(new TextDecoder().decode(readAt(archiveOffset + 4, indexLength))));
    dataOffset = archiveOffset + 4 + indexLength;
  }
  return index.get(name);
}

globalThis.jevfetchAsset = (name) => {
  const entry = entryFor(name);
  return entry && readAt(dataOffset + entry.offset, entry.length);
};

// One read at a time uses the second handle, on another thread. Whatever it leaves is read on this one.
let isReading = false;
globalThis.jevfetchAssetInBackground = async (name) => {
  const entry = entryFor(name);
  if (!entry || isReading) return jevfetchAsset(name);
  const bytes = new Uint8Array(entry.length);
  backgroundArchive.seekSync(dataOffset + entry.offset, Deno.SeekMode.Start);
  isReading = true;
  const count = await backgroundArchive.read(bytes).finally(() => isReading = false) ?? 0;
  bytes.set(readAt(dataOffset + entry.offset + count, entry.length - count), count);
  return bytes;
};
