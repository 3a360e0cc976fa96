import { giveUp } from "./scope.ts";

/** Work that goes on in a second thread. */
export interface Thread<Reply> {
  /** Undefined if the thread could not start, failed or was stopped. The caller then does the work itself. */
  reply: Promise<Reply | undefined>;
  stop(): void;
}

/** The part of a worker's global scope that is used. */
interface WorkerScope {
  onmessage: (event: MessageEvent) => void;
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
}

let holdsFfi = false;

/**
 * Gives up native calls when `beforeReadingFiles` is first called. A thread that has started by then has had them, which
 * in the offline build it needs to see a file's time of change.
 */
export function giveUpFfiBeforeReading(): void {
  holdsFfi = true;
}

export function beforeReadingFiles(): void {
  if (holdsFfi) giveUp("ffi");
  holdsFfi = false;
}

/** Sends one request to a module that calls `serveThread`. With one core there is no thread, and so no reply. */
export function startThread<Reply>(module: URL, request: unknown): Thread<Reply> {
  // The npm package has every module as JavaScript, but only its imports are rewritten.
  const href = import.meta.url.endsWith(".js") ? module.href.replace(/\.ts$/, ".js") : module.href;
  let worker: Worker | undefined, settle: (reply?: Reply) => void;
  const reply = new Promise<Reply | undefined>((resolve) => settle = resolve);
  const end = (reply?: Reply): void => {
    worker?.terminate();
    settle(reply);
  };
  try {
    if (navigator.hardwareConcurrency > 1) worker = new Worker(href, { type: "module" });
    if (!worker) end();
    worker?.addEventListener("message", ({ data }) => end(data));
    worker?.addEventListener("error", (event) => (event.preventDefault(), end()));
    worker?.postMessage(request);
  } catch {
    end();
  }
  return { reply, stop: () => end() };
}

/** Answers the request of `startThread`. The buffers that `moved` names go to the other thread without a copy. */
export function serveThread<Request, Reply>(
  answer: (request: Request) => Reply | Promise<Reply>,
  moved: (reply: Reply) => ArrayBuffer[] = () => [],
): void {
  // No permission is given up here: a worker shares them with the whole process.
  const scope = globalThis as unknown as WorkerScope;
  scope.onmessage = async ({ data }) => {
    try {
      const reply = await answer(data);
      scope.postMessage(reply, moved(reply));
    } catch {
      // The caller meets the same fault when it does the work itself, and can report it.
      scope.postMessage(undefined, []);
    }
  };
}
