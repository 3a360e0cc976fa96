import { Failure } from "./failure.ts";
import { finishingBeforeExit } from "./process.ts";

type Pointer = Deno.PointerValue;
/** A handle, a buffer or a small whole number. */
type Argument = Pointer | ArrayBufferView | number;

const API_VERSION = 16;
/** Indexes into the `OrtApi` function table. Later releases only append to it. */
const FUNCTIONS = {
  GetErrorMessage: 2,
  CreateEnv: 3,
  DisableTelemetryEvents: 6,
  CreateSessionFromArray: 8,
  Run: 9,
  CreateSessionOptions: 10,
  SetIntraOpNumThreads: 24,
  CreateTensorWithDataAsOrtValue: 49,
  CreateCpuMemoryInfo: 69,
  ReleaseStatus: 93,
  ReleaseValue: 96,
};
const [LOG_FATAL_ONLY, FLOAT, INT64] = [4, 1, 7];

export interface Tensor {
  data: Float32Array | BigInt64Array;
  shape: number[];
}

/** Runs the model and fills the outputs' data. Each run takes one thread, and several may be under way at once. */
export type Session = (inputs: Record<string, Tensor>, outputs: Record<string, Tensor>) => Promise<void>;

/**
 * ONNX Runtime's C interface. Its Node addon holds the JavaScript thread while it works and cannot run two texts at
 * once; on texts this short, two runs side by side are nearly twice as fast as one run on two threads.
 */
export class OnnxRuntime {
  #table: Deno.UnsafePointerView;
  #functions = new Map<string, { call(...args: unknown[]): Pointer | Promise<Pointer> }>();
  #environment = handle();
  /** Settles when the runtime, which starts in the background, can open a session. */
  readonly started: Promise<void>;

  constructor(apiBase: Deno.PointerObject) {
    const getApi = new Deno.UnsafePointerView(apiBase).getPointer(0) as Deno.PointerObject<never>;
    this.#table = new Deno.UnsafePointerView(
      new Deno.UnsafeFnPointer(getApi, { parameters: ["u32"], result: "pointer" }).call(API_VERSION)!,
    );
    this.started = this.#callInBackground("CreateEnv", LOG_FATAL_ONLY, cString("jevfetch"), this.#environment);
  }

  /** Loads a model in the background. */
  async openSession(model: Uint8Array): Promise<Session> {
    const environment = pointerIn(this.#environment);
    this.#call("DisableTelemetryEvents", environment);
    const options = this.#create("CreateSessionOptions");
    this.#call("SetIntraOpNumThreads", options, 1);
    const memory = this.#create("CreateCpuMemoryInfo", 0, 0);
    const session = handle();
    await this.#callInBackground("CreateSessionFromArray", environment, model, model.length, options, session);

    const valueOf = ({ data, shape }: Tensor): Pointer => {
      const type = data instanceof Float32Array ? FLOAT : INT64;
      return this.#create(
        "CreateTensorWithDataAsOrtValue",
        memory,
        data,
        data.byteLength,
        BigInt64Array.from(shape, BigInt),
        shape.length,
        type,
      );
    };
    return async (inputs, outputs) => {
      const [given, wanted] = [inputs, outputs].map((tensors) => {
        const names = Object.keys(tensors).map(cString);
        return {
          tensors,
          names,
          nameList: list(names.map((name) => Deno.UnsafePointer.of(name))),
          values: Object.values(tensors).map(valueOf),
        };
      });
      try {
        const lists = [
          given.nameList,
          list(given.values),
          given.values.length,
          wanted.nameList,
          wanted.values.length,
          list(wanted.values),
        ];
        await this.#callInBackground("Run", pointerIn(session), null, ...lists);
      } finally {
        // This also keeps the names and data, which the run only points to, from being collected under it.
        for (const value of [...given.values, ...wanted.values]) this.#invoke("ReleaseValue", false, [value]);
      }
    };
  }

  /** Calls a function whose last parameter receives a handle. */
  #create(name: keyof typeof FUNCTIONS, ...args: Argument[]): Pointer {
    const created = handle();
    this.#call(name, ...args, created);
    return pointerIn(created);
  }

  #call(name: keyof typeof FUNCTIONS, ...args: Argument[]): void {
    this.#check(this.#invoke(name, false, args) as Pointer);
  }

  async #callInBackground(name: keyof typeof FUNCTIONS, ...args: Argument[]): Promise<void> {
    this.#check(await finishingBeforeExit(() => this.#invoke(name, true, args) as Promise<Pointer>));
  }

  #check(status: Pointer): void {
    if (status === null) return;
    const message = Deno.UnsafePointerView.getCString(
      this.#invoke("GetErrorMessage", false, [status]) as Deno.PointerObject,
    );
    this.#invoke("ReleaseStatus", false, [status]);
    throw new Failure("NoEncoder", `ONNX Runtime failed: ${message}`);
  }

  /** Every parameter used here is one machine word, so a function's signature can be derived from its arguments. */
  #invoke(name: keyof typeof FUNCTIONS, nonblocking: boolean, args: Argument[]): Pointer | Promise<Pointer> {
    if (!this.#functions.has(name)) {
      const parameters = args.map((arg) =>
        typeof arg === "number" ? "usize" : ArrayBuffer.isView(arg) ? "buffer" : "pointer"
      );
      const address = this.#table.getPointer(8 * FUNCTIONS[name]) as Deno.PointerObject<never>;
      this.#functions.set(name, new Deno.UnsafeFnPointer(address, { parameters, result: "pointer", nonblocking }));
    }
    return this.#functions.get(name)!.call(...args);
  }
}

function handle(): BigUint64Array {
  return new BigUint64Array(1);
}

function pointerIn(handle: BigUint64Array): Pointer {
  return Deno.UnsafePointer.create(handle[0]);
}

function list(pointers: Pointer[]): BigUint64Array {
  return BigUint64Array.from(pointers, (pointer) => BigInt(Deno.UnsafePointer.value(pointer)));
}

function cString(text: string): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(`${text}\0`);
}
