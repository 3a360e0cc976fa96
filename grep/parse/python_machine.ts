/**
 * Pyodide's WebAssembly without Pyodide's JavaScript. That JavaScript takes most of a start, and parsing needs none of
 * it; without it, Python also has no way to reach files, the network or this program.
 *
 * @module
 */

/** The parts of CPython's C interface that are called. Arguments and results are addresses in `memory`. */
interface CPython {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  _PyRuntime: WebAssembly.Global;
  _PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET: WebAssembly.Global;
  emscripten_stack_init(): void;
  malloc(size: number): number;
  free(address: number): void;
  strlen(address: number): number;
  PyImport_AddModule(name: number): number;
  PyObject_GetAttrString(object: number, name: number): number;
  PyObject_CallOneArg(callable: number, argument: number): number;
  PyUnicode_FromString(text: number): number;
  PyUnicode_AsUTF8(object: number): number;
  Py_DecRef(object: number): void;
}

/** A snapshot is: the memory's size, a count of pages, each one's offset, then the pages that differ from a new memory. */
const PAGE_BYTES = 4096;
const WASM_PAGE_BYTES = 65536;
const NO_SUCH_FILE = -44;

/** Packs the memory of a running Pyodide. */
export function packSnapshot(wasm: WebAssembly.Module, heap: Uint8Array): Uint8Array {
  const python = instantiate(wasm);
  growTo(python.memory, heap.length);
  const blank = new Int32Array(python.memory.buffer);
  const words = new Int32Array(heap.slice().buffer);
  // This points at a helper that Pyodide's JavaScript adds. Without one, Python calls _PyEM_TrampolineCall_JS.
  words[(python._PyRuntime.value + words[python._PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET.value / 4]) / 4] = 0;
  const offsets: number[] = [];
  for (let at = 0; at < words.length; at++) {
    const offset = at * 4 - at * 4 % PAGE_BYTES;
    if (words[at] !== blank[at] && offsets.at(-1) !== offset) offsets.push(offset);
  }
  const header = new Uint8Array(Uint32Array.from([heap.length, offsets.length, ...offsets]).buffer);
  const snapshot = new Uint8Array(header.length + offsets.length * PAGE_BYTES);
  snapshot.set(header);
  offsets.forEach((offset, at) =>
    snapshot.set(new Uint8Array(words.buffer, offset, PAGE_BYTES), header.length + at * PAGE_BYTES)
  );
  return snapshot;
}

/** Resumes a snapshot and returns one of its functions from text to text. After it throws, it must not be used. */
export function resumeSnapshot(wasm: WebAssembly.Module, snapshot: Uint8Array, name: string): (text: string) => string {
  const python = instantiate(wasm);
  const header = new DataView(snapshot.buffer, snapshot.byteOffset);
  growTo(python.memory, header.getUint32(0, true));
  const heap = (): Uint8Array => new Uint8Array(python.memory.buffer);
  for (let at = 0, pages = header.getUint32(4, true), restored = heap(); at < pages; at++) {
    const from = 8 + pages * 4 + at * PAGE_BYTES;
    restored.set(snapshot.subarray(from, from + PAGE_BYTES), header.getUint32(8 + at * 4, true));
  }
  python.emscripten_stack_init();

  function withText(text: string, use: (address: number) => number): number {
    const bytes = new TextEncoder().encode(text.replaceAll("\0", " ") + "\0");
    const address = checked(python.malloc(bytes.length));
    heap().set(bytes, address);
    const result = checked(use(address));
    python.free(address);
    return result;
  }

  const main = withText("__main__", python.PyImport_AddModule);
  const callable = withText(name, (address) => python.PyObject_GetAttrString(main, address));
  return (text) => {
    const argument = withText(text, python.PyUnicode_FromString);
    const result = checked(python.PyObject_CallOneArg(callable, argument));
    const address = checked(python.PyUnicode_AsUTF8(result));
    const answer = new TextDecoder().decode(heap().subarray(address, address + python.strlen(address)));
    python.Py_DecRef(argument);
    python.Py_DecRef(result);
    return answer;
  };
}

function instantiate(wasm: WebAssembly.Module): CPython {
  const provided: Record<string, (...numbers: number[]) => number> = {
    _PyEM_TrampolineCall_JS: (index, a, b, c) => python.__indirect_function_table.get(index)!(a, b, c),
    emscripten_resize_heap: (bytes) => growTo(python.memory, bytes >>> 0),
    // A syntax error looks for its file, to quote the line.
    __syscall_openat: () => NO_SUCH_FILE,
  };
  const functions = new Proxy({}, {
    get: (_, name: string) =>
      provided[name] ?? (() => {
        throw new Error(`Python called ${name}, which a parser is not given.`);
      }),
  });
  const unusedPointer = new WebAssembly.Global({ value: "i32", mutable: true }, 0);
  const imports = {
    env: functions,
    wasi_snapshot_preview1: functions,
    "GOT.func": new Proxy({}, { get: () => unusedPointer }),
  };
  const python = new WebAssembly.Instance(wasm, imports).exports as unknown as CPython;
  return python;
}

function growTo(memory: WebAssembly.Memory, bytes: number): number {
  const missing = bytes - memory.buffer.byteLength;
  if (missing > 0) memory.grow(Math.ceil(missing / WASM_PAGE_BYTES));
  return 1;
}

function checked(address: number): number {
  if (!address) throw new Error("A call into Python failed.");
  return address >>> 0;
}
