// Deno 1.41.0 does not report when a file's status last changed, the one sign of an edit that keeps both its size and
// its modification time. Linux's statx does, in a record that is laid out alike on every processor.
const [WORKING_FOLDER, NO_FOLLOW, BASIC_FIELDS] = [-100, 0x100, 0x7ff];
const [TYPE_BITS, REGULAR_FILE, DIRECTORY] = [0o170000, 0o100000, 0o040000];
const FIELD = { uid: 20, mode: 28, ino: 32, size: 40, ctime: 96, mtime: 112 };

const record = new DataView(new ArrayBuffer(256));
const recordBytes = new Uint8Array(record.buffer);
const name = new Uint8Array(8192);
const encoder = new TextEncoder();
const wide = (at) => record.getUint32(at, true) + record.getInt32(at + 4, true) * 2 ** 32;
const time = (at) => new Date(wide(at) * 1000 + record.getUint32(at + 8, true) / 1e6);

try {
  // Opened at once, since a command may give up the permission that this takes.
  const { statx } = Deno.dlopen("libc.so.6", {
    statx: { parameters: ["i32", "buffer", "i32", "u32", "buffer"], result: "i32" },
  }).symbols;
  const { lstatSync } = Deno;
  Deno.lstatSync = (path) => {
    if (typeof path !== "string" || path.includes("\0")) return lstatSync(path);
    name[Math.min(encoder.encodeInto(path, name).written, name.length - 1)] = 0;
    const failed = statx(WORKING_FOLDER, name, NO_FOLLOW, BASIC_FIELDS, recordBytes) !== 0;
    const mode = record.getUint16(FIELD.mode, true);
    const [isFile, isDirectory] = [(mode & TYPE_BITS) === REGULAR_FILE, (mode & TYPE_BITS) === DIRECTORY];
    if (failed || !(isFile || isDirectory)) return lstatSync(path);
    return {
      isFile,
      isDirectory,
      isSymlink: false,
      mode,
      uid: record.getUint32(FIELD.uid, true),
      ino: wide(FIELD.ino),
      size: wide(FIELD.size),
      mtime: time(FIELD.mtime),
      ctime: time(FIELD.ctime),
    };
  };
} catch {
  // Not Linux with glibc.
}
