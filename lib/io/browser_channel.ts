/** Carries DevTools messages to and from a browser, in the form that Puppeteer calls a transport. */
export interface DevtoolsChannel {
  send(message: string): void;
  close(): void;
  /** The browser has let go of its end. */
  isClosed?: boolean;
  onmessage?: (message: string) => void;
  onclose?: () => void;
}

/** Messages on a pipe, each ended by a NUL. */
export function overPipe(incoming: ReadableStream<Uint8Array>, outgoing: WritableStream<Uint8Array>): DevtoolsChannel {
  const [reader, writer] = [incoming.getReader(), outgoing.getWriter()];
  // A broken pipe means that the browser has ended, which its process reports.
  const ignore = (): void => {};
  const channel: DevtoolsChannel = {
    send: (message) => void writer.write(new TextEncoder().encode(`${message}\0`)).catch(ignore),
    close(): void {
      writer.abort().catch(ignore);
      reader.cancel().catch(ignore);
    },
  };
  (async () => {
    const decoder = new TextDecoder();
    let unfinished = "";
    for (let chunk; (chunk = (await reader.read()).value);) {
      const parts = decoder.decode(chunk, { stream: true }).split("\0");
      parts[0] = unfinished + parts[0];
      unfinished = parts.pop()!;
      for (const message of parts) channel.onmessage?.(message);
    }
  })().catch(ignore).finally(() => hangUp(channel));
  return channel;
}

/** Messages on a WebSocket. Those sent before it opens wait their turn. */
export function overSocket(url: Promise<string>): DevtoolsChannel {
  let socket: WebSocket | undefined;
  const opened = url.then((address) =>
    new Promise<WebSocket>((resolve) => {
      socket = new WebSocket(address);
      socket.onopen = () => resolve(socket!);
      socket.onmessage = ({ data }) => channel.onmessage?.(data);
      socket.onclose = () => hangUp(channel);
    })
  );
  const channel: DevtoolsChannel = {
    send: (message) => void opened.then((open) => open.send(message)),
    close: () => socket?.close(),
  };
  return channel;
}

function hangUp(channel: DevtoolsChannel): void {
  channel.isClosed = true;
  channel.onclose?.();
}
